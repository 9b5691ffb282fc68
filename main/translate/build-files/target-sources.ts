import { addTo } from '../../lists';
import { languageOf } from '../languages';
import { readCMakeProject } from './cmake-project';
import type { Rule } from './make-syntax';
import { type Command, readMakeUnit } from './make-unit';
import { sourcesFor } from './references';
import { folderOf, isBelow, joinPath, type Tree } from './tree';

export interface TargetFiles {
  /** Every target of the build. */
  names: string[];
  /** What the chosen one may be built from; a path may name nothing, or a whole folder. */
  paths: string[];
}

function ofCMake(top: string, target: string, tree: Tree): TargetFiles {
  const { targets } = readCMakeProject(top, tree);
  const needed = new Set([target]);
  for (const name of needed) {
    for (const one of targets.get(name)?.names ?? []) needed.add(one.replace(/^\$<TARGET_OBJECTS:(.*)>$/, '$1'));
  }
  return { names: [...targets.keys()], paths: [...needed].flatMap((name) => targets.get(name)?.paths ?? []) };
}

function ofMake(makefile: string, target: string, tree: Tree): TargetFiles {
  const unit = readMakeUnit(makefile, tree);
  const { folder, variables, rules, commands } = unit;
  const rulesFor = new Map<string, Rule[]>();
  for (const rule of rules) {
    for (const name of variables.expandWords(rule.targets)) addTo(rulesFor, name, rule);
  }
  const recipes = new Map<Rule | undefined, Command[]>();
  for (const command of commands) addTo(recipes, command.rule, command);
  const followed = new Set<Rule>();
  const needed = new Set([target]);
  const entered: string[] = [];
  for (const name of needed) {
    for (const rule of rulesFor.get(name) ?? []) {
      // The prerequisites of a static pattern rule depend on the target, and `sourcesFor` works those out.
      if (rule.pattern || followed.has(rule)) continue;
      followed.add(rule);
      for (const one of variables.expandWords(rule.prerequisites)) needed.add(one);
      for (const { expanded, compilers } of recipes.get(rule) ?? []) {
        const words = expanded.flat();
        if (compilers.length > 0)
          for (const word of words.filter((one) => languageOf(one) || one.endsWith('.o'))) needed.add(word);
        else if (/^(?:cd|g?make)$/.test(words[0]))
          entered.push(...words.slice(1).map((word) => joinPath(folder, word.replace(/^-C/, ''))));
      }
    }
  }
  const names = new Set([...rulesFor.keys()].filter((name) => !/^\.|%|\.o$/.test(name)));
  // With no rule of its own, a program is made from the object or source of the same name.
  const wanted = [...needed].flatMap((name) => (names.has(name) ? name : [name, `${name}.o`]));
  const paths = sourcesFor(wanted, unit, tree);
  return { names: [...names], paths: [...paths, ...entered.filter((one) => !isBelow(one, folder))] };
}

/** What one target of a Make or CMake build needs, from every branch of its conditions. */
export function targetFiles(buildFile: string, target: string, tree: Tree): TargetFiles {
  return languageOf(buildFile) === 'cmake'
    ? ofCMake(folderOf(buildFile), target, tree)
    : ofMake(buildFile, target, tree);
}
