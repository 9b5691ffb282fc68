// Records share a few packs, since creating a file for each would double the time that a port spends writing.
// A pack is a line with its version, then one JSON line for each record, in the order of their paths.
import path from 'node:path';
import { WorkError } from '../errors';
import { applyEdits } from '../translate/edits';
import { groupBy } from '../translate/loops/lists';
import type { Edit } from '../translate/types';
import { parseState, readIfThere, readState, STATE_FOLDER, statOf } from './files';
import type { Transaction } from './transaction';

/** The source as it was last ported, and the edits that turn it into the generated text. */
export interface TextRecord {
  original: string;
  edits: Edit[];
}

type StoredEdit = [start: number, end: number, text: string, rule: string];
type StoredRecord = [path: string, edits: StoredEdit[], original: string];
/** A record's line, by its path in JSON. */
type Pack = Map<string, string>;

/** Enough that porting one file again rewrites little. */
const PACKS = 32;
const KEY = /^\[("(?:[^"\\]|\\.)*")/;

function packOf(file: string): string {
  let hash = 0;
  for (let at = 0; at < file.length; at++) hash = (hash * 31 + file.charCodeAt(at)) % 65521;
  return `${STATE_FOLDER}/generated/${hash % PACKS}.jsonl`;
}

/** Older ports have a file for each record, with the original in pieces. */
const singleName = (file: string): string => `generated/${file}.json`;

function readSingle(directory: string, file: string): StoredRecord | undefined {
  const stored = readState<{ original: string[]; edits: StoredEdit[] }>(directory, singleName(file));
  return Array.isArray(stored?.original) ? [file, stored.edits, stored.original.join('')] : undefined;
}

/** A report asks for every record in turn, so each pack is kept until its file changes. */
const lastRead = new Map<string, { stamp: string; pack: Pack }>();

function readPack(directory: string, name: string): Pack {
  const file = path.join(directory, name);
  const stats = statOf(file);
  const stamp = `${file} ${stats?.ino} ${stats?.size} ${stats?.ctimeMs}`;
  if (lastRead.get(name)?.stamp !== stamp) {
    const [head, ...lines] = readIfThere(file, 'utf8')?.trimEnd().split(/\r?\n/) ?? [];
    if (head !== undefined) parseState(file, head);
    lastRead.set(name, { stamp, pack: new Map(lines.map((line) => [KEY.exec(line)?.[1] ?? line, line])) });
  }
  return lastRead.get(name)!.pack;
}

export function readRecord(directory: string, file: string): TextRecord & { generated: string } {
  const line = readPack(directory, packOf(file)).get(JSON.stringify(file));
  try {
    const [, stored, original]: StoredRecord = line ? JSON.parse(line) : readSingle(directory, file);
    const edits = stored.map(([start, end, text, rule]) => ({ start, end, text, rule }));
    return { original, edits, generated: applyEdits(original, edits) };
  } catch (error) {
    if (error instanceof WorkError) throw error;
    throw new WorkError(
      `The record of ${file} is missing from ${path.join(directory, packOf(file))}, or damaged. Restore it from version control.`,
    );
  }
}

function lineOf(file: string, { original, edits }: TextRecord): string {
  const stored = edits.map(({ start, end, text, rule }): StoredEdit => [start, end, text, rule]);
  return JSON.stringify([file, stored, original] satisfies StoredRecord);
}

/** Replaces some of a port's records. Those that are undefined go. */
export function putRecords(
  records: ReadonlyMap<string, TextRecord | undefined>,
  directory: string,
  transaction: Transaction,
): void {
  const isFirst = !statOf(path.join(directory, STATE_FOLDER, 'generated'));
  for (const [name, files] of groupBy([...records.keys()], packOf)) {
    const pack: Pack = new Map(isFirst ? [] : readPack(directory, name));
    for (const file of files) {
      const [record, single] = [records.get(file), `${STATE_FOLDER}/${singleName(file)}`];
      if (record) pack.set(JSON.stringify(file), lineOf(file, record));
      else pack.delete(JSON.stringify(file));
      if (!isFirst && statOf(path.join(directory, single))) transaction.remove(single);
    }
    const lines = [...pack.keys()].sort().map((key) => pack.get(key));
    if (lines.length === 0) transaction.remove(name);
    else transaction.putState(name, ['{"version":1}', ...lines, ''].join('\n'));
  }
}
