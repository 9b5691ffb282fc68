import fs from 'node:fs';
import path from 'node:path';
import { languageOf } from '../translate/languages';
import { hashOf, isInside, STATE_FOLDER } from './files';
import { MANIFEST_NAME } from './manifest';
import { readSource, SourceTree } from './source-tree';
import type { Port } from './types';

/** Whether a source file has been edited, deleted or added since the last port. Only files touched since are read. */
export function sourceChanged({ directory, manifest: { source, root, folder, files, options } }: Port): boolean {
  if (!fs.existsSync(source)) return false;
  const ported = fs.statSync(path.join(directory, STATE_FOLDER, MANIFEST_NAME)).mtimeMs;
  const isTouched = (file: string): boolean =>
    (fs.statSync(file, { throwIfNoEntry: false })?.ctimeMs ?? Infinity) >= ported;
  const records = new Map(
    Object.values(files).flatMap((one) => (one.source ? [[path.join(root, one.source), one]] : [])),
  );
  for (const [file, { kind, sourceHash, hash }] of records) {
    if (kind === 'text' && isTouched(file) && hashOf(readSource(file).text ?? '') !== (sourceHash ?? hash)) return true;
  }
  if (source !== path.join(root, folder) || options.buildTarget) return false;
  const leftOut = (options.exclude ?? []).map((one) => path.join(source, one));
  const tree = new SourceTree((file) => leftOut.some((one) => isInside(one, file)));
  return [...tree.walk(source)].some(({ path: file }) => !records.has(file) && languageOf(file) && isTouched(file));
}
