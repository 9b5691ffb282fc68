import { posix } from 'node:path';
import { languageOf } from '../languages';
import { readCMakeProject } from './cmake-project';
import { readMakeUnit, type MakeUnit } from './make-unit';
import { stemOf, UNKNOWN } from './make-variables';
import { expandWildcard, folderOf, joinPath, type Tree } from './tree';
import { textAsPath, unquote } from './words';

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
const BUILT_IN_SOURCES = ['c', 'cpp', 'cc', 'cu', 'f', 'f90', 'F90'].map((extension) => `%.${extension}`);
const WRITES = /^(?:cp|mv|rm|mkdir|install|ln|touch|echo|tar|rsync)$/;

function pathsIn(folder: string, tree: Tree, words: string[]): string[] {
  return [...new Set(words)]
    .map((word) => textAsPath(unquote(word).replaceAll('\\ ', ' ')))
    .filter((word) => !word.includes(UNKNOWN) && !posix.isAbsolute(word))
    .flatMap((word) => expandWildcard(tree, folder, word))
    .map((word) => joinPath(folder, word));
}

/** The folders that Make looks for prerequisites in, as they are written. */
function searchedFolders({ folder, files, variables }: MakeUnit, tree: Tree): string[] {
  const lists = files
    .flatMap(({ statements }) => statements)
    .flatMap((one) =>
      one.kind === 'directive' && one.words[0]?.text === 'vpath' ? variables.expandWords(one.words.slice(2)) : [],
    );
  const written = new Set([...lists, ...variables.valueOf('VPATH')].flatMap((list) => list.split(':')));
  const isThere = (path: string): boolean => tree.list(path).length + tree.subfolders(path).length > 0;
  return [...[...written].filter((place) => pathsIn(folder, tree, [place]).some(isThere)), '.'];
}

/** The files that Make may build `names` from, through VPATH and pattern rules. */
export function sourcesFor(names: Iterable<string>, unit: MakeUnit, tree: Tree): string[] {
  const { folder, variables, rules } = unit;
  const patterns = new Map<string, Set<string>>();
  for (const rule of rules) {
    for (const target of variables.expandWords(rule.pattern ? [rule.pattern] : rule.targets)) {
      if (!target.includes('%')) continue;
      const prerequisites = patterns.get(target) ?? new Set();
      for (const one of variables.expandWords(rule.prerequisites)) prerequisites.add(one);
      patterns.set(target, prerequisites);
    }
  }
  patterns.set('%.o', new Set([...(patterns.get('%.o') ?? []), ...BUILT_IN_SOURCES]));

  const inputs = new Set<string>();
  for (const name of new Set(names)) {
    inputs.add(name);
    for (const [target, prerequisites] of patterns) {
      const stem = stemOf(target, name);
      if (stem !== undefined) for (const one of prerequisites) inputs.add(one.replace('%', () => stem));
    }
  }
  const searched = searchedFolders(unit, tree);
  const relative = [...inputs].filter((one) => !posix.isAbsolute(one));
  return pathsIn(
    folder,
    tree,
    relative.flatMap((one) => searched.map((place) => `${place}/${one}`)),
  );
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
  const prerequisites = rules.flatMap((rule) => variables.expandWords(rule.prerequisites));
  const reading = commands.filter(({ expanded }) => !expanded[0].some((program) => WRITES.test(program)));
  const operands = (some: typeof commands): string[] =>
    [...new Set(some.flatMap(({ expanded }) => expanded.flat()))].map((word) => word.replace(/^-[\w-]+=|^-C|^</, ''));
  return {
    includeFolders: pathsIn(folder, tree, includeFolders),
    fragments: unit.files.map((file) => file.path),
    files: [...sourcesFor(prerequisites, unit, tree), ...pathsIn(folder, tree, operands(reading))],
    folders: pathsIn(folder, tree, operands(reading.filter(({ compilers }) => compilers.length === 0))),
  };
}

export function referencesOf(buildFile: string, tree: Tree): References {
  if (languageOf(buildFile) === 'make') return makeReferences(buildFile, tree);
  return readCMakeProject(folderOf(buildFile), tree);
}
