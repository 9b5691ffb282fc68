import { posix } from 'node:path';
import { languageOf } from '../translate/languages';
import { lineFinder } from '../translate/syntax/lines';
import type { Scan } from './types';

const GPU_WORD = /cuda|gpu|(?<![a-z])(?:hip|rocm|sycl|acc)(?![a-z])|openacc|offload|kokkos|opencl/i;
const OPTION =
  /^[ \t]*(?:(?:cmake_dependent_)?option[ \t]*\(\s{0,40}(\w+)|set[ \t]*\((\w+)[^\n]*\bCACHE\b|AC_ARG_(ENABLE|WITH)\(\s{0,40}\[?([\w-]+))/gim;

export function isBuildDescription(path: string): boolean {
  return languageOf(path) === 'cmake' || /(?:^|\/)configure\.(?:ac|in)$|\.m4$/.test(path);
}

/** The GPU options that a CMake or autoconf file offers. */
export function buildOptionsIn(text: string): { name: string; line: number }[] {
  const lineOf = lineFinder(text);
  return Array.from(text.matchAll(OPTION), ({ 1: option, 2: cached, 3: kind, 4: feature, index }) => ({
    name: option ?? cached ?? `--${kind.toLowerCase()}-${feature.replaceAll('_', '-')}`,
    line: lineOf(index),
  })).filter(({ name }) => GPU_WORD.test(name));
}

const VENDOR =
  /(?<![a-z])(?:(cuda|nvidia|cu)|(hip|rocm|roc|amd)|(sycl|dpcpp|oneapi|onemkl|mkl|intel|xpu|dp))(?![a-z])|(?<![a-z])(?:(cu)|(hip|roc))(?=blas|fft|rand|sparse|solver)/gi;

/** Files whose names differ only by vendor, where CUDA and HIP have one and Intel has none. */
export function variantsAmong(paths: string[]): Scan['variants'] {
  const groups = new Map<string, { cuda?: string; hip?: string; intel?: string }>();
  for (const path of paths) {
    let vendor: 'cuda' | 'hip' | 'intel' | undefined;
    const neutral = path.replace(VENDOR, (_, cuda, hip, intel, cudaLibrary) => {
      // `x_hip.cu` is HIP's: the name says more than the extension.
      if (!vendor || hip || intel) vendor = cuda || cudaLibrary ? 'cuda' : intel ? 'intel' : 'hip';
      return '*';
    });
    const key = neutral.replace(/(?:\.[^./]*)+$/, '');
    if (vendor) groups.set(key, { [vendor]: path, ...groups.get(key) });
  }
  return [...groups.values()].flatMap(({ cuda, hip, intel }) => (cuda && hip && !intel ? [{ cuda, hip }] : []));
}

/** Test folders that hold GPU code, or whose own names or files' names speak of a GPU. */
export function gpuTestFolders(paths: string[], gpuFiles: ReadonlySet<string>): Scan['testFolders'] {
  const counts = new Map<string, number>();
  for (const path of paths) {
    const folder = posix.dirname(path);
    const at = folder.search(/(?<![a-z])test/i);
    if (at < 0 || !(gpuFiles.has(path) || GPU_WORD.test(path.slice(folder.lastIndexOf('/', at) + 1)))) continue;
    counts.set(folder, (counts.get(folder) ?? 0) + 1);
  }
  return Array.from(counts, ([folder, files]) => ({ folder, files })).sort((a, b) => (a.folder < b.folder ? -1 : 1));
}
