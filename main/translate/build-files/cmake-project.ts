import { posix } from 'node:path';
import { parseCMake } from './cmake-syntax';
import { joinEach, MOST_VALUES, UNKNOWN } from './make-variables';
import type { References } from './references';
import { expandWildcard, folderOf, joinPath, type Tree } from './tree';
import { textAsPath, unquote } from './words';

export interface CMakeProject extends References {
  /** What each target is made of: paths that may be sources, and names that may be other targets. */
  targets: Map<string, { paths: string[]; names: string[] }>;
}

/** Opens a path that one of CMake's folder variables has anchored in the tree, unlike a system path. */
const ANCHORED = '\x01';
const ADDS_TO_TARGET =
  /^(?:(?:cuda_)?add_(?:executable|library)|target_sources|target_link_libraries|add_dependencies)$/;

type Variables = Map<string, Set<string>>;

function expand(argument: string, variables: Variables): string[] {
  const text = textAsPath(unquote(argument)).replace(/^\$<BUILD_INTERFACE:(.*)>$/, '$1');
  const parts = text.split(/\$\{(\w+)\}/);
  const values = parts.reduce(
    (heads, part, index) => joinEach(heads, index % 2 ? [...(variables.get(part) ?? [UNKNOWN])] : [part]),
    [''],
  );
  return values.flatMap((value) => value.split(';')).filter((value) => value && !value.includes(UNKNOWN));
}

/** Follows a CMake project through its subfolders and modules, taking every branch. */
export function readCMakeProject(top: string, tree: Tree): CMakeProject {
  const project: CMakeProject = { includeFolders: [], fragments: [], files: [], folders: [], targets: new Map() };
  const seen = new Set<string>();

  const read = (path: string, folder: string, variables: Variables): void => {
    const text = seen.has(path) ? undefined : tree.read(path);
    if (text === undefined) return;
    seen.add(path);
    project.fragments.push(path);
    const paths = (words: string[]): string[] =>
      words.flatMap((word) =>
        word.startsWith(ANCHORED) ? joinPath('', word.slice(1)) : posix.isAbsolute(word) ? [] : joinPath(folder, word),
      );
    const anchor = (name: string, place: string): unknown =>
      variables.set(name, new Set([`${ANCHORED}${place || '.'}`]));
    const extend = (name: string, values: string[]): void => {
      const all = variables.get(name) ?? new Set();
      for (const value of values.slice(0, MOST_VALUES - all.size)) all.add(value);
      variables.set(name, all);
    };
    const modules = (name: string): string[] =>
      paths(Array.from(variables.get('CMAKE_MODULE_PATH') ?? [], (one) => `${one}/${name}.cmake`));
    anchor('CMAKE_CURRENT_SOURCE_DIR', folder);

    for (const command of parseCMake(text)) {
      anchor('CMAKE_CURRENT_LIST_DIR', folderOf(path));
      const { name, arguments: written } = command;
      // A variable keeps all that it was ever set to, so `set(A ${A} b)` adds only b.
      const itself = name === 'set' && `\${${written[0]?.text}}`;
      const words = written.flatMap(({ text }) => (text === itself ? [] : expand(text, variables)));
      const [first = '', ...rest] = words;
      if (name === 'set') extend(first, rest);
      else if (name === 'list' && /^(?:APPEND|PREPEND|INSERT)$/.test(first)) extend(rest[0], rest.slice(1));
      else if (name === 'get_filename_component')
        extend(
          first,
          paths(rest.slice(0, 1)).map((one) => ANCHORED + (/^(?:DIRECTORY|PATH)$/.test(rest[1]) ? folderOf(one) : one)),
        );
      else if (name === 'project') {
        for (const variable of ['PROJECT_SOURCE_DIR', `${first}_SOURCE_DIR`]) anchor(variable, folder);
        variables.set('PROJECT_NAME', new Set([first]));
      } else if (name === 'file' && first.startsWith('GLOB')) {
        const found = paths(rest.slice(1)).flatMap((one) => glob(tree, one, first === 'GLOB_RECURSE'));
        extend(
          rest[0],
          found.map((one) => ANCHORED + one),
        );
      } else if (name === 'include' || name === 'find_package') {
        for (const one of name === 'include' ? [...paths([first]), ...modules(first)] : modules(`Find${first}`))
          read(one, folder, variables);
      } else if (name === 'add_subdirectory') {
        for (const one of paths([first])) {
          project.folders.push(one);
          read(joinPath(one, 'CMakeLists.txt'), one, structuredClone(variables));
        }
      } else if (name.endsWith('include_directories')) {
        project.includeFolders.push(...paths(words));
      } else {
        project.files.push(...paths(words));
        if (name === 'file' || words.includes('copy_directory')) project.folders.push(...paths(words));
        if (!ADDS_TO_TARGET.test(name)) continue;
        const target = project.targets.get(first) ?? { paths: [], names: [] };
        project.targets.set(first, target);
        target.paths.push(...paths(rest));
        target.names.push(...rest);
      }
    }
  };
  read(joinPath(top, 'CMakeLists.txt'), top, new Map([['CMAKE_SOURCE_DIR', new Set([`${ANCHORED}${top || '.'}`])]]));
  return project;
}

function glob(tree: Tree, pattern: string, recurse: boolean): string[] {
  const folders = [folderOf(pattern)];
  if (recurse)
    for (const folder of folders) folders.push(...tree.subfolders(folder).map((name) => joinPath(folder, name)));
  return folders.flatMap((folder) =>
    expandWildcard(tree, folder, posix.basename(pattern)).map((name) => joinPath(folder, name)),
  );
}
