import fs from 'node:fs';
import path from 'node:path';
import { writeState } from '../port/files';
import { includesIn } from '../port/includes';
import { SourceTree } from '../port/source-tree';
import { isCFamily, languageOf } from '../translate/languages';
import { readDescription } from './oneapi';
import type { Sample } from './types';

/** The headers that samples share lie in the checkout's `common`, and in Intel's full toolkit, but not with its compiler. */
function addSharedHeaders(sample: Sample, copy: string): void {
  const common = path.join(sample.folder.slice(0, -sample.id.length), 'common');
  const tree = new SourceTree();
  const files = [...tree.walk(copy)].map((entry) => entry.path);
  const names = new Set(files.map((file) => path.basename(file)));
  for (const file of files.filter((one) => isCFamily(languageOf(one)))) {
    for (const name of includesIn(tree.read(file) ?? '')) {
      if (name.includes('..') || names.has(path.basename(name)) || !tree.isFile(path.join(common, name))) continue;
      fs.cpSync(path.join(common, name), path.join(path.dirname(file), name));
    }
  }
}

/** Makes the copy of an oneAPI sample stand alone, and sets up its build as the sample's own steps do. */
export function completeCopy(sample: Sample, copy: string): void {
  addSharedHeaders(sample, copy);
  const steps = readDescription(copy)?.ciTests?.linux?.[0]?.steps ?? [];
  const target = steps.map((step) => /^make\s+(?!clean|run)(\w[\w-]*)\s*$|^make\s*$/i.exec(step)).find(Boolean)?.[1];
  if (target && target !== 'all') writeState(copy, 'settings.json', { port: { target } });
}
