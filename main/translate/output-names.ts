import { posix } from 'node:path';
import { pathAsText } from './build-files/words';
import { languageOf } from './languages';

export interface Naming {
  outputPath(path: string): string;
  /** The sources whose first choice of name is another file's. */
  clashes: string[];
}

export interface NamingFacts {
  paths: ReadonlySet<string>;
  texts: ReadonlyMap<string, string>;
  /** The files that are compiled by themselves. */
  sources: readonly string[];
}

const CUDA = /\.cu$/i;

/** The extensions by which build files pick files: in `%.cu`, `*.cu`, `$(list:.cu=.o)`, `${name}.cu` and `.cu.o:`. */
function selectors(texts: NamingFacts['texts']): { patterns: Set<string>; globs: Set<string> } {
  const patterns = new Set<string>();
  const globs = new Set<string>();
  for (const [path, text] of texts) {
    if (languageOf(path) !== 'make' && languageOf(path) !== 'cmake') continue;
    for (const [, mark, extension] of text.replace(/^[ \t]*#.*/gm, '').matchAll(/(^|[%*:)},\\ ])\.([\w+]+)/gm)) {
      (mark === '*' ? globs : patterns).add(extension.toLowerCase());
    }
  }
  return { patterns, globs };
}

/**
 * Chooses what `.cu` becomes. Where a build tells `.cu` from `.cpp` by pattern, merging the two would change which
 * rule and flags a file gets, so the ported files take an extension of their own and every pattern keeps its meaning.
 */
export function nameOutputs({ paths, texts, sources }: NamingFacts, extensions: string[] | undefined): Naming {
  if (!extensions) return { outputPath: (path) => path, clashes: [] };
  const { patterns, globs } = selectors(texts);
  const cudaFiles = [...paths].filter((path) => CUDA.test(path));
  const renamed = (path: string, extension: string): string => path.replace(CUDA, `.${extension}`);
  const clashesOf = (extension: string): string[] => cudaFiles.filter((path) => paths.has(renamed(path, extension)));
  const selects = (extension: string): boolean => patterns.has(extension) || globs.has(extension);
  const isFree = (extension: string): boolean => {
    if (globs.has(extension) || !selects('cu')) return !globs.has(extension);
    const others = globs.has('cu') ? [...paths] : sources;
    return (
      !selects(extension) && !others.some((path) => path.endsWith(`.${extension}`)) && clashesOf(extension).length === 0
    );
  };
  const extension = extensions.find(isFree) ?? extensions.find((one) => clashesOf(one).length === 0) ?? extensions[0];

  // Files that are only ever named in full can each have their own. A build file gives the name but not the folder.
  const exceptions = new Map<string, string>();
  for (const path of clashesOf(extension)) {
    const name = posix.basename(path);
    const alike = cudaFiles.filter((one) => posix.basename(one) === name);
    const free = extensions.find((one) => !globs.has(one) && alike.every((file) => !paths.has(renamed(file, one))));
    for (const spelling of [name, pathAsText(name)]) exceptions.set(spelling, free ?? `cu.${extension}`);
  }
  // `a.CU` beside `a.cu`.
  const twins = cudaFiles.filter((path) => !path.endsWith('.cu') && paths.has(renamed(path, 'cu')));
  for (const name of twins.map((path) => posix.basename(path)))
    for (const spelling of [name, pathAsText(name)]) exceptions.set(spelling, `${name.slice(-2)}.${extension}`);
  return {
    outputPath: (path) => (CUDA.test(path) ? renamed(path, exceptions.get(posix.basename(path)) ?? extension) : path),
    clashes: [...new Set([...clashesOf(extensions[0]), ...twins])],
  };
}
