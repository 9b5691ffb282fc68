import fs from 'node:fs';
import path from 'node:path';
import { discover, searchFor } from './discover';
import { hashOf, STATE_FOLDER } from './files';
import { MANIFEST_NAME } from './manifest';
import type { Port } from './types';

/** Whether the source has changed since it was last ported. */
export function sourceChanged({ directory, manifest }: Port): boolean {
  if (!fs.existsSync(manifest.source)) return false;
  const { texts, data, links } = discover(searchFor(manifest.source, manifest.options, directory));
  const portedAt = fs.statSync(path.join(directory, STATE_FOLDER, MANIFEST_NAME)).mtimeMs;
  const ported = Object.values(manifest.files).filter(({ source }) => source);
  return (
    ported.length !== texts.size + data.size + links.size ||
    ported.some(({ source, kind, hash, sourceHash = hash }) => {
      const file = path.join(manifest.root, source!);
      if (kind === 'text') return !texts.has(file) || hashOf(texts.get(file)!) !== sourceHash;
      if (!data.has(file)) return !links.has(file);
      return kind === 'data' && fs.statSync(file).ctimeMs > portedAt && hashOf(fs.readFileSync(file)) !== hash;
    })
  );
}
