import path from 'node:path';
import type { SourceTree } from './source-tree';

export const MAKEFILE_NAMES = ['GNUmakefile', 'makefile', 'Makefile'];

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

/** The folder's own build, or else one in a usual place just below it. */
export function findBuild(folder: string, tree: SourceTree): FoundBuild | undefined {
  const own = systemIn(folder, tree);
  if (own) return own;
  const below = tree
    .subfolders(folder)
    .filter((name) => /^(?:src|source|build|make|cmake|cuda|gpu)$/i.test(name))
    .filter((name) => !tree.isFile(path.join(folder, name, 'CMakeCache.txt')))
    .flatMap((name) => systemIn(path.join(folder, name), tree) ?? []);
  return below[0];
}
