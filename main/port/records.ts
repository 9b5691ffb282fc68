import { WorkError } from '../errors';
import { applyEdits } from '../translate/edits';
import type { Edit } from '../translate/types';
import { readState, STATE_FOLDER, stateText } from './files';

/** The source as it was last ported, and the edits that turn it into the generated text. */
export interface TextRecord {
  original: string;
  edits: Edit[];
}

/** `original` is the text in any number of pieces. */
type StoredRecord = { original: string[]; edits: [start: number, end: number, text: string, rule: string][] };

// The suffix keeps a build's wildcards from taking a record for a source.
const nameOf = (path: string): string => `generated/${path}.json`;

export const recordPath = (path: string): string => `${STATE_FOLDER}/${nameOf(path)}`;

export function recordText({ original, edits }: TextRecord): string {
  return stateText({
    edits: edits.map(({ start, end, text, rule }) => [start, end, text, rule]),
    original: [original],
  });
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
