import fs from 'node:fs';
import { expect, test } from 'vitest';
import { viewFile } from '../../main/port';
import { readRecord } from '../../main/port/records';
import { contentsOf, cudaText, ported } from '../support/ports';

const RECORDS = '.portwright/generated';
const packsOf = (out) => fs.readdirSync(out.at(RECORDS)).map((name) => `${RECORDS}/${name}`);
const manyFiles = Object.fromEntries(Array.from({ length: 100 }, (_, at) => [`k${at}.cu`, cudaText(`kernel${at}`)]));

test('files that share a pack keep their records when one of them changes or goes', async () => {
  const { source, out, port } = await ported(manyFiles);
  source.edit('k1.cu', 'is next', 'is a secret');
  await port();
  source.remove('k1.cu');
  source.edit('k2.cu', 'is next', 'follows');
  await port();
  expect(packsOf(out).length).toBeLessThanOrEqual(32);
  expect(Object.values(contentsOf(out.folder)).join()).not.toContain('secret');
  for (const name of fs.readdirSync(source.folder)) {
    const file = name.replace('.cu', '.cpp');
    expect(readRecord(out.folder, file)).toMatchObject({ original: source.read(name), generated: out.read(file) });
  }
});

test('any name and any bytes come back, after Git has changed the line ends', async () => {
  const [name, text] = ['a "b"\n\\ é.h', '// \xe9\x85\r\n"\\\n'];
  const { out } = await ported({ 'a.cu': cudaText('one'), [name]: Buffer.from(text, 'latin1') });
  for (const pack of packsOf(out)) out.write(pack, out.read(pack).replaceAll('\n', '\r\n'));
  expect(readRecord(out.folder, name).original).toBe(text);
});

test('a port with a file for each record opens, and merges as it moves to packs', async () => {
  const { source, out, port, open } = await ported({ 'a.cu': cudaText('one', 'two'), 'b.cu': cudaText('three') });
  const before = viewFile(open(), 'a.cpp');
  const records = Object.keys(open().manifest.files).map((file) => [file, readRecord(out.folder, file)]);
  out.remove(RECORDS);
  for (const [file, { original, edits }] of records) {
    const stored = { version: 1, edits: edits.map(Object.values), original: original.split(/(?<=\n)/) };
    out.write(`${RECORDS}/${file}.json`, JSON.stringify(stored));
  }
  expect(viewFile(open(), 'a.cpp')).toEqual(before);

  out.edit('a.cpp', '// one is next', '// by hand');
  source.edit('a.cu', '// two is next', 'cudaFree(a);');
  await port();
  expect(out.read('a.cpp')).toMatch(/by hand[^]*hipFree/);
  expect(out.has(`${RECORDS}/a.cpp.json`)).toBe(false);
  expect(viewFile(open(), 'a.cpp').original).toBe(source.read('a.cu'));
  expect(viewFile(open(), 'b.cpp').original).toBe(source.read('b.cu'));
});

test.each([
  ['cut short', (text) => text.slice(0, -20), /damaged\. Restore it/],
  ['of a later version', (text) => text.replace('"version":1', '"version":2'), /comes from a later Portwright/],
])('a pack that is %s gives a clear error', async (_, spoil, message) => {
  const { out, open } = await ported({ 'a.cu': cudaText('one') });
  for (const pack of packsOf(out)) out.write(pack, spoil(out.read(pack)));
  expect(() => viewFile(open(), 'a.cpp')).toThrow(message);
});
