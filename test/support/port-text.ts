import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { resourcePath } from '../../main/resources';
import { applyEdits } from '../../main/translate/edits';

/** Ports files held in memory. `files` has every file of the port by its source's name, support headers included. */
export function portTextsWith(translate, sources, renames = {}) {
  const texts = new Map(Object.entries(sources));
  const { edits, added, notes } = translate({
    texts,
    paths: new Set(texts.keys()),
    folder: '',
    renames: new Map(Object.entries(renames)),
    resolveInclude: (from, name) => [posix.join(posix.dirname(from), name)].filter((path) => texts.has(path)),
    outputPath: (path) => path.replace(/\.cu$/, '.cpp'),
    readResource: (path) => readFileSync(resourcePath(path), 'latin1'),
  });
  const ported = [...texts].map(([path, text]) => [path, applyEdits(text, edits.get(path) ?? [])]);
  return { files: Object.fromEntries([...ported, ...added]), added: [...added.keys()].sort(), notes, edits };
}

/** The sources below a folder, by their paths from it. */
export function readSources(folder) {
  const paths = readdirSync(folder, { recursive: true }).filter((path) => /\.(?:cu|h)$/.test(path));
  return Object.fromEntries(paths.map((path) => [path, readFileSync(posix.join(folder, path), 'latin1')]));
}
