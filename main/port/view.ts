import fs from 'node:fs';
import path from 'node:path';
import { UsageError } from '../errors';
import type { Note } from '../translate/types';
import { hashOf, readIfThere, statOf } from './files';
import { generatedHunks, mapLine, reviewHunks } from './hunks';
import { conflictRegions } from './merge';
import { readRecord } from './records';
import { readMarks } from './review-marks';
import { liesIn } from './transaction';
import type { Conflict, FileState, FileView, Port, TextView } from './types';

export const isSupportFile = (file: string): boolean => file.startsWith('portwright/');

/** Where one of the port's own files lies. Nothing else can be read or written through a port. */
export function placeOf({ directory, manifest }: Port, file: string): string {
  const place = path.join(directory, file);
  const isOwn = file in manifest.files || manifest.conflicts.some((conflict) => conflict.file === file);
  if (
    !isOwn ||
    !liesIn(directory, file) ||
    (manifest.files[file]?.kind === 'text' && statOf(place)?.isSymbolicLink())
  ) {
    throw new UsageError(`${file} is not one of the files of the port in ${directory}.`);
  }
  return place;
}

export function viewText(port: Port, file: string, marks = readMarks(port.directory)): TextView {
  const { directory, manifest } = port;
  const current = readIfThere(placeOf(port, file)) ?? '';
  if (manifest.files[file]?.kind !== 'text') throw new UsageError(`${file} is data, which Portwright does not edit.`);
  const { source } = manifest.files[file];
  const { original, edits, generated } = readRecord(directory, file);
  const texts = { original, generated, current };
  const hunks = reviewHunks(texts, generatedHunks(original, edits, new Set(manifest.plainRules)), new Set(marks[file]));
  const notes = manifest.notes
    .filter((note) => note.file === (source ?? file))
    .map((note) => ({ ...note, currentLine: mapLine(hunks, note.line, 'original', 'current') }));
  return { kind: 'text', path: file, source, ...texts, hunks, conflicts: conflictRegions(current), notes };
}

export function viewFile(port: Port, file: string): FileView {
  const place = placeOf(port, file);
  const { kind = 'data', source } = port.manifest.files[file] ?? {};
  if (kind === 'text') return viewText(port, file);
  return { kind, path: file, source, size: fs.existsSync(place) ? fs.statSync(place).size : 0 };
}

/** The state of each file, or of the files in `paths`. */
export function fileStates(port: Port, paths = Object.keys(port.manifest.files)): FileState[] {
  const { directory, manifest } = port;
  const marks = readMarks(directory);
  const kept = new Set(manifest.conflicts.filter(({ kind }) => kind === 'kept').map(({ file }) => file));
  const counts = new Map<string, Record<Note['severity'], number>>();
  const noNotes = (): FileState['notes'] => ({ blocker: 0, check: 0, tip: 0 });
  for (const { file, severity } of manifest.notes) {
    if (!counts.has(file)) counts.set(file, noNotes());
    counts.get(file)![severity]++;
  }
  return paths
    .filter((file) => file in manifest.files)
    .map((file) => {
      const { source, kind, hash, hunks = 0 } = manifest.files[file];
      const status = kept.has(file) ? 'conflict' : !source ? 'added' : hunks > 0 ? 'ported' : 'mirrored';
      const state: FileState = {
        path: file,
        source,
        kind,
        status,
        hunks,
        reviewedHunks: 0,
        notes: counts.get(source ?? file) ?? noNotes(),
      };
      if (kind !== 'text') return state;
      const current = readIfThere(`${directory}/${file}`);
      if (current === undefined) return { ...state, status: 'deleted' };
      const isEdited = hashOf(current) !== hash;
      if (!isEdited && !(file in marks)) return state;
      if (statOf(`${directory}/${file}`)!.isSymbolicLink()) return { ...state, status: 'edited' };
      const view = viewText(port, file, marks);
      return {
        ...state,
        status: view.conflicts.length > 0 ? 'conflict' : isEdited ? 'edited' : status,
        hunks: view.hunks.length,
        reviewedHunks: view.hunks.filter(({ reviewed }) => reviewed).length,
      };
    });
}

/** The conflicts that are still open. */
export function conflictsOf({ directory, manifest }: Port): Conflict[] {
  return manifest.conflicts.filter(({ file, kind }) => {
    const place = path.join(directory, file);
    return kind === 'kept' ? statOf(place) : conflictRegions(readIfThere(place) ?? '').length > 0;
  });
}

/** The source line that a line of the port, counted from 1, came from. */
export function originalLine(port: Port, file: string, line: number): { source: string; line: number } | undefined {
  const { source, kind } = port.manifest.files[file] ?? {};
  if (!source || kind !== 'text') return undefined;
  return { source, line: mapLine(viewText(port, file).hunks, line, 'current', 'original') };
}

/** The original's side of a build file that Portwright generated, with its path below the root. */
export function generatedBuildFile({
  directory,
  manifest: { build },
}: Port): { path: string; text: string } | undefined {
  const file = path.posix.join(build.folder, 'CMakeLists.txt');
  return build.generated ? { path: file, text: readRecord(directory, file).original } : undefined;
}
