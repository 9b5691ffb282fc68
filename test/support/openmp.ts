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
  return { text, texts, notes, directives };
}
