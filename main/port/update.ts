import fs from 'node:fs';
import { WorkError } from '../errors';
import { applyEdits } from '../translate/edits';
import type { Note } from '../translate/types';
import { causeOf, hashOf, readIfThere, STATE_FOLDER, stateText, statOf, tableOf } from './files';
import type { Output } from './generate';
import { generatedHunks } from './hunks';
import { LIMITS } from './limits';
import { conflictRegions, mergeTexts } from './merge';
import { portNote } from './notes';
import { putRecords, readRecord, type TextRecord } from './records';
import { earlierPaths } from './renames';
import { readMarks, REVIEW_NAME } from './review-marks';
import { fingerprint, liesIn, type Expectation, type Transaction } from './transaction';
import type { Conflict, FileRecord, Manifest, PortResult } from './types';

type Change = PortResult['files'][number]['change'];
type TextOutput = Extract<Output, { kind: 'text' }>;

export interface Update {
  directory: string;
  old: Manifest | undefined;
  outputs: ReadonlyMap<string, Output>;
  folder: string;
  plainRules: ReadonlySet<string>;
  restore: readonly string[];
}

function textConflict(file: string): Conflict {
  return {
    file,
    kind: 'text',
    message: 'The source changed where you edited the port. Both versions stand between markers.',
  };
}

/** Brings a port's files up to date with new outputs, carrying every hand edit along. */
export class Updater {
  readonly records = tableOf<FileRecord>();
  readonly changes: PortResult['files'] = [];
  readonly conflicts: Conflict[] = [];
  readonly notes: Note[] = [];
  private readonly oldFiles: Record<string, FileRecord>;
  private readonly changedRecords = new Map<string, TextRecord | undefined>();
  private earlier = new Map<string, string>();
  private successors = new Map<string, string>();

  constructor(
    private readonly update: Update,
    private readonly transaction: Transaction,
  ) {
    this.oldFiles = update.old?.files ?? tableOf();
  }

  run(): void {
    const { directory, old, outputs, folder } = this.update;
    const marks = readMarks(directory);
    const isWorthFollowing = (file: string): boolean => file in marks || this.isEdited(file);
    if (old) this.earlier = earlierPaths({ directory, manifest: old }, outputs, folder, isWorthFollowing);
    this.successors = new Map(Array.from(this.earlier, ([file, before]) => [before, file]));

    for (const [file, output] of outputs) {
      const change = output.kind === 'text' ? this.putText(file, output) : this.putData(file, output);
      if (change) this.changes.push({ path: file, source: output.source, change });
    }
    for (const [file, { kind }] of Object.entries(this.oldFiles)) {
      if (kind === 'text' && this.records[file]?.kind !== 'text') this.changedRecords.set(file, undefined);
      if (!(file in this.records)) this.retire(file);
    }
    putRecords(this.changedRecords, directory, this.transaction);
    for (const conflict of old?.conflicts ?? []) {
      const isSettled =
        this.update.restore.includes(conflict.file) || this.conflicts.some(({ file }) => file === conflict.file);
      if (conflict.kind === 'kept' && !isSettled && statOf(this.place(conflict.file))) this.conflicts.push(conflict);
    }
    if ([...this.earlier].some(([file, before]) => file !== before && before in marks)) {
      const reviewed = tableOf(
        [...this.earlier].flatMap(([file, before]) => (before in marks ? [[file, marks[before]] as const] : [])),
      );
      this.transaction.putState(`${STATE_FOLDER}/${REVIEW_NAME}`, stateText({ reviewed }));
    }
  }

  private place(file: string): string {
    return `${this.update.directory}/${file}`;
  }

  private isEdited(file: string): boolean {
    const now = fingerprint(this.place(file));
    return now !== undefined && now !== this.oldFiles[file].hash;
  }

  private keep(file: string, message: string): void {
    this.conflicts.push({ file, kind: 'kept', message });
  }

  /** A link or a file where a folder should be may only be one of the port's own, which is about to go. */
  private checkWay(file: string): void {
    if (!this.update.old || liesIn(this.update.directory, file)) return;
    const obstacle = Object.keys(this.oldFiles).find((one) => file.startsWith(`${one}/`));
    if (obstacle && !this.update.outputs.has(obstacle) && !this.isEdited(obstacle)) return;
    throw new WorkError(
      `${this.place(file)} cannot be written: a file or link stands where its folder should be. Move that away.`,
    );
  }

  private putText(file: string, output: TextOutput): Change {
    const { directory, old, restore, plainRules } = this.update;
    const { source, stats, original, edits } = output;
    const generated = applyEdits(original, edits);
    const before = this.earlier.get(file);
    const last = before === undefined ? undefined : this.oldFiles[before];
    const record: FileRecord = { source, kind: 'text', hash: hashOf(generated) };
    if (edits.length > 0)
      [record.sourceHash, record.hunks] = [hashOf(original), generatedHunks(original, edits, plainRules).length];
    this.records[file] = record;
    const isSame = before === file && last?.kind === 'text' && last.hash === record.hash;
    if (!isSame || last.sourceHash !== record.sourceHash) this.changedRecords.set(file, output);

    const isBehindLink = old && !isSame && !liesIn(directory, file);
    const standing = old && !isBehindLink ? readIfThere(this.place(file)) : undefined;
    let text = generated;
    if (last && !restore.includes(file)) {
      const yours = before === file ? standing : readIfThere(this.place(before!));
      if (yours === undefined && !isBehindLink) {
        this.notes.push(portNote('deleted-by-hand', source ?? file, `${file} was deleted from the port.`));
        return 'none';
      }
      if (isSame) text = yours!;
      else if (yours !== undefined && this.isEdited(before!)) {
        text = mergeTexts(last.kind === 'text' ? readRecord(directory, before!).generated : '', yours, generated);
      }
    }
    // A file of the user's own, or an edited one that nothing succeeds, already has this name.
    const isOthers = before !== file && !this.successors.has(file) && standing !== undefined;
    if (isOthers && !restore.includes(file) && (!(file in this.oldFiles) || this.isEdited(file)))
      text = mergeTexts('', standing, text);
    if (text !== generated && conflictRegions(text).length > 0) this.conflicts.push(textConflict(file));
    if (text === standing) return 'none';

    this.checkWay(file);
    const isHandMade = text !== generated;
    const write = (staged: string): void => {
      fs.writeFileSync(staged, text, { encoding: 'latin1', flush: isHandMade });
      if (stats) copyAttributes(staged, stats, !old && edits.length === 0);
    };
    this.transaction.put(file, write, standing === undefined ? undefined : this.expectation(file, standing));
    return isHandMade ? 'merged' : standing === undefined ? 'created' : 'updated';
  }

  private expectation(file: string, text: string): Expectation {
    return statOf(this.place(file))?.isSymbolicLink() ? { hash: fingerprint(this.place(file))! } : { text };
  }

  private putData(file: string, output: Exclude<Output, TextOutput>): Change | undefined {
    const { source, from } = output;
    let record: FileRecord;
    let write: (staged: string) => void;
    try {
      const stats = fs.statSync(from);
      const target = output.kind === 'link' ? output.target : stats.size > LIMITS.copiedBytes ? from : undefined;
      const bytes = target === undefined ? fs.readFileSync(from) : undefined;
      record = { source, kind: bytes ? 'data' : 'link', hash: bytes ? hashOf(bytes) : target! };
      write = (staged) => {
        if (!bytes) return fs.symlinkSync(target!, staged);
        fs.writeFileSync(staged, bytes);
        copyAttributes(staged, stats, !this.update.old);
      };
    } catch (error) {
      this.notes.push(portNote('file-not-read', source, `This file is left out: ${causeOf(error)}.`));
      return undefined;
    }
    this.records[file] = record;
    const last = this.oldFiles[file];
    const restores = this.update.restore.includes(file);
    if (last?.hash === record.hash && !restores && statOf(this.place(file))) return 'none';
    const standing = this.update.old && fingerprint(this.place(file));
    if (standing === record.hash) return 'none';
    if (standing !== undefined && standing !== last?.hash && !restores) {
      this.keep(file, 'This file changed in the source and in the port, and cannot be merged. Your version stands.');
      return 'none';
    }
    this.checkWay(file);
    this.transaction.put(file, write, standing === undefined ? undefined : { hash: standing });
    return standing === undefined ? 'created' : 'updated';
  }

  /** Removes a file that the port no longer has, unless hand edits would go with it. */
  private retire(file: string): void {
    const now = fingerprint(this.place(file));
    if (now === undefined) return;
    const { source, hash } = this.oldFiles[file];
    const successor = this.successors.get(file);
    if (
      now !== hash &&
      !this.update.restore.includes(file) &&
      (successor === undefined || this.records[successor]?.kind !== 'text')
    ) {
      return this.keep(file, 'Its source is gone, but you edited this file, so it stays.');
    }
    this.transaction.remove(file, now);
    this.changes.push({ path: file, source, change: 'removed' });
  }
}

/** Untouched files keep their times too, so that Make does not remake what the source ships ready-made. */
function copyAttributes(file: string, { mode, atime, mtime }: fs.Stats, withTimes: boolean): void {
  fs.chmodSync(file, mode & 0o777);
  if (withTimes) fs.utimesSync(file, atime, mtime);
}
