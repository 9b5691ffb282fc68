import path from 'node:path';
import { languageOf } from '../translate/languages';
import type { SourceTree } from './source-tree';

export const MAKEFILE_NAMES = ['GNUmakefile', 'makefile', 'Makefile'];

export const isCompiled = (file: string): boolean => /^(?:cuda|c|c\+\+|fortran)$/.test(languageOf(file) ?? '');

export interface FoundBuild {
  system: 'make' | 'cmake';
  folder: string;
}

/** A CMakeLists.txt with no `project()` only works inside another project. */
function systemIn(folder: string, tree: SourceTree): FoundBuild | undefined {
  if (/^(?:\xef\xbb\xbf)?[ \t]*project[ \t]*\(/im.test(tree.read(path.join(folder, 'CMakeLists.txt')) ?? '')) {
    return { system: 'cmake', folder };
  }
  const names = [...MAKEFILE_NAMES, 'Makefile.in', 'Makefile.am'];
  return names.some((name) => tree.isFile(path.join(folder, name))) ? { system: 'make', folder } : undefined;
}

/** The folder's own build, or else one below it: in a usual place, or the only one where there is no code above. */
export function findBuild(folder: string, tree: SourceTree): FoundBuild | undefined {
  const own = systemIn(folder, tree);
  if (own) return own;
  const subfolders = tree
    .subfolders(folder)
    .filter((name) => !/^(?:docs?|man)$/i.test(name) && !tree.isFile(path.join(folder, name, 'CMakeCache.txt')))
    .map((name) => path.join(folder, name));
  const below = subfolders.flatMap((one) => systemIn(one, tree) ?? []);
  const usual = below.find((build) => /^(?:src|source|build|make|cmake)$/i.test(path.basename(build.folder)));
  if (usual || below.length > 1 || tree.list(folder).some(isCompiled)) return usual;
  const sources = subfolders.find((one) => /^(?:src|source)$/i.test(path.basename(one)));
  return below[0] ?? (sources === undefined ? undefined : findBuild(sources, tree));
}
