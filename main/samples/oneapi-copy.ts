import fs from 'node:fs';
import path from 'node:path';
import { discover, searchFor } from '../port/discover';
import { isInside, writeAtomically, writeState } from '../port/files';
import { includesIn } from '../port/includes';
import { SourceTree } from '../port/source-tree';
import { referencesOf } from '../translate/build-files/references';
import { isCFamily, languageOf } from '../translate/languages';
import { readDescription } from './oneapi';
import { settingsFromSteps } from './oneapi-settings';
import type { Sample } from './types';

const checkoutOf = ({ folder, id }: Sample): string => path.resolve(folder.slice(0, -id.length));

/** What a sample reaches by a path such as `../common/x.cmake` comes into the copy, and the path follows it. */
function addNeighbours(sample: Sample, copy: string): void {
  const { texts } = discover(searchFor(sample.folder, { root: checkoutOf(sample) }));
  const ways = new Map<string, string>();
  for (const file of texts.keys()) {
    const [, up, top, rest] = /^((?:\.\.\/)+)([^/]+)(.*)/.exec(path.relative(sample.folder, file)) ?? [];
    if (!up || fs.existsSync(path.join(sample.folder, top))) continue;
    fs.cpSync(file, path.join(copy, top + rest), { dereference: true });
    ways.set(up + top, top);
  }
  for (const [file, text] of texts) {
    const moved = [...ways].reduce((changed, [from, to]) => changed.replaceAll(from, () => to), text);
    if (moved !== text && isInside(sample.folder, file))
      writeAtomically(path.join(copy, path.relative(sample.folder, file)), moved, 'latin1');
  }
}

/** The headers that samples share lie in the checkout's `common`, and in Intel's full toolkit, but not with its compiler. */
function addSharedHeaders(sample: Sample, files: string[], tree: SourceTree): void {
  const common = path.join(checkoutOf(sample), 'common');
  const names = new Set(files.map((file) => path.basename(file)));
  for (const file of files.filter((one) => isCFamily(languageOf(one)))) {
    for (const name of includesIn(tree.read(file) ?? '')) {
      if (name.includes('..') || names.has(path.basename(name)) || !tree.isFile(path.join(common, name))) continue;
      fs.cpSync(path.join(common, name), path.join(path.dirname(file), name));
    }
  }
}

/** Migrated samples carry SYCLomatic's headers but some of their builds expect to find them with the compiler. */
function linkHelperHeaders(copy: string, files: string[], tree: SourceTree): void {
  const copies = files.filter((file) => file.endsWith('/dpct/dpct.hpp')).map(path.dirname);
  const folders = [...new Set(referencesOf(path.join(copy, 'CMakeLists.txt'), tree).includeFolders)];
  for (const folder of folders.filter((one) => isInside(copy, one) && tree.isFolder(one))) {
    const part = path.join(copy, path.relative(copy, folder).split(path.sep)[0]);
    const helpers = copies.find((one) => isInside(part, one)) ?? copies[0];
    const isFound = folders.some((one) => isInside(part, one) && copies.includes(path.join(one, 'dpct')));
    if (helpers && !isFound) fs.symlinkSync(path.relative(folder, helpers), path.join(folder, 'dpct'));
  }
}

/** Makes the copy of an oneAPI sample stand alone, and sets up its build and runs as the sample's own steps do. */
export function completeCopy(sample: Sample, copy: string): void {
  addNeighbours(sample, copy);
  const tree = new SourceTree();
  const files = [...tree.walk(copy)].map((entry) => entry.path);
  addSharedHeaders(sample, files, tree);
  linkHelperHeaders(copy, files, tree);
  const steps = readDescription(copy)?.ciTests?.linux?.[0]?.steps ?? [];
  writeState(copy, 'settings.json', settingsFromSteps(steps, copy, files, tree));
}
