import fs from 'node:fs';
import path from 'node:path';
import { WorkError } from '../errors';
import { lineEndOf } from '../translate/syntax/lines';
import { readIfThere, STATE_FOLDER, writeAtomically, writeState } from './files';
import { isNumberedId } from './hunk-ids';
import { joinLines, splitLines } from './line-diff';
import { MANIFEST_NAME, manifestText } from './manifest';
import { joinParts, mergeTexts } from './merge';
import { readMarks, REVIEW_NAME } from './review-marks';
import type { Hunk, LineRange, Port, Resolution, TextView } from './types';
import { placeOf, viewText } from './view';

/** `loaded` is the text that the editor started from: changes made on disk since then are merged in. */
export function saveFile(port: Port, file: string, text: string, loaded?: string): void {
  const place = placeOf(port, file);
  const onDisk = readIfThere(place);
  const merged = loaded === undefined || onDisk === undefined ? text : mergeTexts(loaded, text, onDisk);
  if (merged === onDisk) return;
  try {
    if (onDisk !== undefined) pinNumberedMarks(port, file);
  } finally {
    // An edit matters more than its marks.
    writeAtomically(place, merged, 'latin1');
  }
}

/** Stores such marks afresh while their numbers still mean the hunks that were reviewed. */
function pinNumberedMarks(port: Port, file: string): void {
  if (readMarks(port.directory)[file]?.some(isNumberedId)) setReviewed(port, file, true, []);
}

function replaceLines(text: string, replacements: { lines: LineRange; text: string }[]): string {
  const lines = splitLines(text);
  let reached = 0;
  const parts = replacements.flatMap((replacement) => {
    const kept = joinLines(lines, { from: reached, to: replacement.lines.from });
    reached = replacement.lines.to;
    return [kept, replacement.text];
  });
  return joinParts([...parts, joinLines(lines, { from: reached, to: lines.length })], lineEndOf(text));
}

const CHANGED_MEANWHILE = 'has changed since it was shown. Look at it again.';

function hunkWithId({ path: file, hunks }: TextView, id: string): Hunk {
  const hunk = hunks.find((one) => one.id === id);
  if (!hunk) throw new WorkError(`This part of ${file} ${CHANGED_MEANWHILE}`);
  return hunk;
}

/** Puts the original's lines, or the translator's, in the place of one hunk or of the whole file. */
export function revert(port: Port, file: string, to: 'original' | 'generated', hunkId?: string): void {
  const view = viewText(port, file);
  if (hunkId === undefined) return saveFile(port, file, view[to]);
  const hunk = hunkWithId(view, hunkId);
  const text = joinLines(splitLines(view[to]), hunk[to]);
  saveFile(port, file, replaceLines(view.current, [{ lines: hunk.current, text }]), view.current);
}

/** Marks the given hunks, or all of a file's. */
export function setReviewed(port: Port, file: string, reviewed: boolean, hunkIds?: string[]): void {
  const marks = readMarks(port.directory);
  const view = viewText(port, file, marks);
  const chosen = new Set(hunkIds?.map((id) => hunkWithId(view, id)) ?? view.hunks);
  marks[file] = view.hunks.filter((hunk) => (chosen.has(hunk) ? reviewed : hunk.reviewed)).map(({ id }) => id);
  if (marks[file].length === 0) delete marks[file];
  writeState(port.directory, REVIEW_NAME, { reviewed: marks });
}

/** Settles one marked region of a file, counted from 0, or all of them. */
export function resolveConflict(port: Port, file: string, choice: Resolution, region?: number): void {
  if (port.manifest.conflicts.some((one) => one.file === file && one.kind === 'kept'))
    return resolveKept(port, file, choice);
  const { current, conflicts } = viewText(port, file);
  if (region !== undefined && !conflicts[region]) throw new WorkError(`This conflict in ${file} ${CHANGED_MEANWHILE}`);
  const replacements = (region === undefined ? conflicts : [conflicts[region]]).map((conflict) => ({
    lines: conflict.lines,
    text: choice === 'both' ? conflict.yours + conflict.generated : conflict[choice],
  }));
  saveFile(port, file, replaceLines(current, replacements), current);
}

function resolveKept(port: Port, file: string, choice: Resolution): void {
  const { directory, manifest } = port;
  const place = placeOf(port, file);
  const record = manifest.files[file];
  if (choice === 'generated' && record?.kind === 'data') {
    writeAtomically(place, fs.readFileSync(path.join(manifest.root, record.source!), 'latin1'), 'latin1');
  } else if (choice === 'generated') {
    fs.rmSync(place, { force: true });
    if (record) fs.symlinkSync(record.hash, place);
  }
  manifest.conflicts = manifest.conflicts.filter((conflict) => conflict.file !== file);
  writeAtomically(path.join(directory, STATE_FOLDER, MANIFEST_NAME), manifestText(port));
}
