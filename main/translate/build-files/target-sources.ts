import { languageOf } from '../languages';
import { readCMakeProject } from './cmake-project';
import { readMakeUnit } from './make-unit';
import { sourceFinder } from './references';
import { folderOf, isBelow, joinPath, type Tree } from './tree';
import type { Word } from './words';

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
  const expand = (words: Word[]): string[] => words.flatMap(({ text }) => variables.expandWord(text));
  const targetsOf = new Map(rules.map((rule) => [rule, new Set(expand(rule.targets))]));
  const needed = new Set([target]);
  const entered: string[] = [];
  for (const name of needed) {
    // The prerequisites of a static pattern rule depend on the target, and `sourceFinder` works those out.
    for (const rule of rules.filter((one) => !one.pattern && targetsOf.get(one)!.has(name))) {
      for (const one of expand(rule.prerequisites)) needed.add(one);
      for (const { expanded, compilers } of commands.filter((command) => command.rule === rule)) {
        const words = expanded.flat();
        if (compilers.length > 0)
          for (const word of words.filter((one) => languageOf(one) || one.endsWith('.o'))) needed.add(word);
        else if (/^(?:cd|g?make)$/.test(words[0]))
          entered.push(...words.slice(1).map((word) => joinPath(folder, word.replace(/^-C/, ''))));
      }
    }
  }
  const find = sourceFinder(unit, tree);
  const names = [...targetsOf.values()].flatMap((all) => [...all]).filter((name) => !/^\.|%|\.o$/.test(name));
  // With no rule of its own, a program is made from the object or source of the same name.
  const paths = [...needed].flatMap((name) => [...find(name), ...(names.includes(name) ? [] : find(`${name}.o`))]);
  return { names, paths: [...paths, ...entered.filter((one) => !isBelow(one, folder))] };
}

/** What one target of a Make or CMake build needs, from every branch of its conditions. */
export function targetFiles(buildFile: string, target: string, tree: Tree): TargetFiles {
  return languageOf(buildFile) === 'cmake'
    ? ofCMake(folderOf(buildFile), target, tree)
    : ofMake(buildFile, target, tree);
}
