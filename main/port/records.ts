import { WorkError } from '../errors';
import { applyEdits } from '../translate/edits';
import type { Edit } from '../translate/types';
import { readState, STATE_FOLDER, stateText } from './files';
import { splitLines } from './line-diff';

/** The source as it was last ported, and the edits that turn it into the generated text. */
export interface TextRecord {
  original: string;
  edits: Edit[];
}

type StoredRecord = { original: string[]; edits: [start: number, end: number, text: string, rule: string][] };

// The suffix keeps a build's wildcards from taking a record for a source.
const nameOf = (path: string): string => `generated/${path}.json`;

export const recordPath = (path: string): string => `${STATE_FOLDER}/${nameOf(path)}`;

export function recordText({ original, edits }: TextRecord): string {
  const head = stateText({ edits: edits.map(({ start, end, text, rule }) => [start, end, text, rule]) });
  // One call for all the lines is several times quicker than one for each.
  return `${head.slice(0, -'\n}\n'.length)},\n  "original": ${JSON.stringify(splitLines(original), null, 1)}\n}\n`;
}

export function readRecord(directory: string, path: string): TextRecord & { generated: string } {
  const stored = readState<StoredRecord>(directory, nameOf(path));
  if (!Array.isArray(stored?.original) || !Array.isArray(stored.edits)) {
    throw new WorkError(
      `${recordPath(path)} is missing from ${directory}, or damaged. Restore it from version control.`,
    );
  }
  const original = stored.original.join('');
  const edits = stored.edits.map(([start, end, text, rule]) => ({ start, end, text, rule }));
  return { original, edits, generated: applyEdits(original, edits) };
}
