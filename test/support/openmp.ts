import fs from 'node:fs';
import { applyEdits } from '../../main/translate/edits';
import { translateToOpenMp } from '../../main/translate/openmp';

export function projectOf(files, options = {}) {
  const texts = new Map<string, string>(Object.entries(files));
  return {
    texts,
    paths: new Set(texts.keys()),
    folder: '',
    resolveInclude: (_, name) => (texts.has(name) ? [name] : []),
    outputPath: (path) => path,
    renames: new Map(),
    readResource: (path) => fs.readFileSync(`resources/${path}`, 'latin1'),
    ...options,
  };
}

/** Ports texts in memory. `text` is the first file's port, and `directives` its OpenMP directives, unwrapped. */
export function toOpenMp(files, options = {}) {
  const { edits, notes } = translateToOpenMp(projectOf(files, options));
  const texts = Object.fromEntries(
    Object.entries<string>(files).map(([path, text]) => [path, applyEdits(text, edits.get(path) ?? [])]),
  );
  const [text] = Object.values(texts);
  const joined = text.replace(/\s*\\\r?\n\s*|\s*&\r?\n\s*!\$omp&\s*/gi, ' ');
  const directives = [...joined.matchAll(/^\s*(?:#pragma |[!c*]\$)omp (.*?)\s*$/gim)].map((match) => match[1]);
  return { text, texts, notes, directives, edits: edits.get(Object.keys(files)[0]) ?? [] };
}

export const inC = (body) =>
  toOpenMp({
    'a.c': `double a[99], b[99];\nint at[99];\ndouble f(int n, double *p, double *q) {\ndouble s = 0, t;\nint i, j;\n${body}\nreturn s;\n}\n`,
  });
export const inFortran = (body) =>
  toOpenMp({
    'a.f90': `subroutine f(n, a, b, s)\ninteger :: n, i, j\nreal :: a(n, n), b(n), s, t\n${body}\nend subroutine\n`,
  });

export const LOOP = 'target teams distribute parallel for simd';
