import path from 'node:path';
import { remembered } from '../lists';
import { textAsPath } from '../translate/build-files/words';
import { isInside } from './files';
import type { SourceTree } from './source-tree';

// Fortran's `include 'x'` too, and a macro that holds a header's name for `#include NAME`. Each form opens with its
// keyword and looks back from there, which is several times quicker than trying every line.
const LINE_START = String.raw`^(?:\xef\xbb\xbf)?[ \t]*`;
const INCLUDE = new RegExp(
  String.raw`include(?:(?<=${LINE_START}#[ \t]*include)[ \t]*["<]([^">\n]+)|(?<=${LINE_START}include)[ \t]*["']([^"'\n]+))|` +
    String.raw`define(?<=${LINE_START}#[ \t]*define)[ \t]+\w+[ \t]+["<]([^">\n]+\.(?:h|hpp|cuh|inc))[">]`,
  'gim',
);
const STANDARD_HEADER =
  /^(?:[^.]*|(?:assert|complex|ctype|errno|float|limits|malloc|math|memory|signal|std\w+|strings?|time|unistd|getopt|omp|mpi|cuda|cuda_\w+)\.h)$/;

export function includesIn(text: string): string[] {
  return Array.from(text.matchAll(INCLUDE), (match) => match[1] ?? match[2] ?? match[3]);
}

/** Finds included files as the compiler would, as far as the build files tell its search path. */
export class IncludeResolver {
  /** The folders in which headers were found, other than beside their includers. */
  readonly usedFolders = new Set<string>();
  /** Search paths, by the folder of the build file that gives them. */
  private readonly searchPaths = new Map<string, Set<string>>();
  private readonly byName = new Map<string, string[]>();
  private readonly foundFrom = remembered((folder) => remembered((name) => this.search(folder, textAsPath(name))));

  constructor(
    private readonly tree: SourceTree,
    private readonly userFolders: string[],
  ) {}

  addSearchPath(buildFolder: string, folders: string[]): void {
    this.searchPaths.set(buildFolder, new Set([...(this.searchPaths.get(buildFolder) ?? []), ...folders]));
  }

  addCandidate(file: string): void {
    const name = path.basename(file);
    if (this.byName.has(name)) this.byName.get(name)!.push(file);
    else this.byName.set(name, [file]);
  }

  resolve(from: string, written: string): readonly string[] {
    const found = this.foundFrom(path.dirname(from))(written);
    // A header that includes its own name wraps a system header.
    return found.includes(from) ? found.filter((file) => file !== from) : found;
  }

  private search(folder: string, name: string): string[] {
    if (path.isAbsolute(name)) return [];
    const holdsIt = (one: string): boolean => this.tree.isFile(path.join(one, name));
    if (holdsIt(folder)) return [path.join(folder, name)];
    const near = [...this.searchPaths].filter(([buildFolder]) => isInside(buildFolder, folder));
    const paths = (near.length > 0 ? near : [...this.searchPaths]).flatMap(([, folders]) => [...folders]);
    const holders = [...new Set([...this.userFolders, ...paths])].filter(holdsIt);
    for (const one of holders) this.usedFolders.add(one);
    if (holders.length > 0) return [...new Set(holders.map((one) => path.join(one, name)))];
    if (STANDARD_HEADER.test(name)) return [];

    // Of the project's files with that name, those that share most of their path with the includer.
    const ending = path.sep + path.normalize(name);
    const candidates = (this.byName.get(path.basename(name)) ?? []).filter((file) => file.endsWith(ending));
    for (let above = folder; candidates.length > 0; above = path.dirname(above)) {
      const nearest = candidates.filter((file) => isInside(above, file));
      for (const file of nearest) this.usedFolders.add(file.slice(0, -ending.length));
      if (nearest.length > 0) return nearest;
    }
    return [];
  }
}
