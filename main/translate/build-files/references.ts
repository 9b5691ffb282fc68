import { posix } from 'node:path';
import { languageOf } from '../languages';
import { readCMakeProject } from './cmake-project';
import { readMakeUnit, type MakeUnit } from './make-unit';
import { stemOf, UNKNOWN } from './make-variables';
import { expandWildcard, folderOf, joinPath, type Tree } from './tree';
import { textAsPath, unquote, type Word } from './words';

/** What a build file and its fragments refer to. A path may name nothing. */
export interface References {
  includeFolders: string[];
  /** The build files themselves. */
  fragments: string[];
  files: string[];
  /** Folders that are used as a whole, such as one that `make -C` enters. */
  folders: string[];
}

const INCLUDE_FLAG = /^(?:-I|-isystem=?|-iquote|--include-path=?)/;
const WRITES = /^(?:cp|mv|rm|mkdir|install|ln|touch|echo|tar|rsync)$/;

function pathsIn(folder: string, tree: Tree, words: string[]): string[] {
  return words
    .map((word) => textAsPath(unquote(word).replaceAll('\\ ', ' ')))
    .filter((word) => !word.includes(UNKNOWN) && !posix.isAbsolute(word))
    .flatMap((word) => expandWildcard(tree, folder, word))
    .map((word) => joinPath(folder, word));
}

/** The files that Make may build each of `names` from, through VPATH and pattern rules. */
export function sourceFinder({ folder, files, variables, rules }: MakeUnit, tree: Tree): (name: string) => string[] {
  const expand = (words: Word[]): string[] => words.flatMap(({ text }) => variables.expandWord(text));
  const searched = files
    .flatMap(({ statements }) => statements)
    .flatMap((one) => (one.kind === 'directive' && one.words[0]?.text === 'vpath' ? expand(one.words.slice(2)) : []))
    .concat('.', variables.valueOf('VPATH'))
    .flatMap((list) => list.split(':'));
  const patterns = rules.flatMap((rule) => {
    const targets = expand(rule.pattern ? [rule.pattern] : rule.targets).filter((target) => target.includes('%'));
    return targets.map((target) => ({ target, prerequisites: expand(rule.prerequisites) }));
  });
  const builtIn = ['c', 'cpp', 'cc', 'cu', 'f', 'f90', 'F90'].map((extension) => `%.${extension}`);
  patterns.push({ target: '%.o', prerequisites: builtIn });
  return (name) => {
    const inputs = patterns.flatMap(({ target, prerequisites }) => {
      const stem = stemOf(target, name);
      return stem === undefined ? [] : prerequisites.map((one) => one.replace('%', () => stem));
    });
    return pathsIn(
      folder,
      tree,
      [name, ...inputs].flatMap((one) => searched.map((place) => (posix.isAbsolute(one) ? one : `${place}/${one}`))),
    );
  };
}

function makeReferences(path: string, tree: Tree): References {
  const unit = readMakeUnit(path, tree);
  const { folder, variables, rules, commands } = unit;
  const flags = [
    ...commands.flatMap(({ expanded }) => expanded.flat()),
    ...variables.expand('$(CPPFLAGS) $(CFLAGS) $(CXXFLAGS) $(FFLAGS)'),
  ];
  const includeFolders = flags.flatMap((word, index) => {
    const flag = INCLUDE_FLAG.exec(word)?.[0];
    return flag ? (word.slice(flag.length) || (flags[index + 1] ?? '')).split(',') : [];
  });
  const prerequisites = rules.flatMap((rule) => rule.prerequisites.flatMap(({ text }) => variables.expandWord(text)));
  const reading = commands.filter(({ expanded }) => !expanded[0].some((program) => WRITES.test(program)));
  const operands = (some: typeof commands): string[] =>
    some.flatMap(({ expanded }) => expanded.flat()).map((word) => word.replace(/^-[\w-]+=|^-C|^</, ''));
  return {
    includeFolders: pathsIn(folder, tree, includeFolders),
    fragments: unit.files.map((file) => file.path),
    files: [
      ...[...new Set(prerequisites)].flatMap(sourceFinder(unit, tree)),
      ...pathsIn(folder, tree, operands(reading)),
    ],
    folders: pathsIn(folder, tree, operands(reading.filter(({ compilers }) => compilers.length === 0))),
  };
}

export function referencesOf(buildFile: string, tree: Tree): References {
  if (languageOf(buildFile) === 'make') return makeReferences(buildFile, tree);
  return readCMakeProject(folderOf(buildFile), tree);
}
