import fs from 'node:fs';
import path from 'node:path';
import { WorkError } from '../errors';
import { causeOf, DRAFT_PREFIX, hashOf, readIfThere, STATE_FOLDER, statOf, tableOf, writeAtomically } from './files';
import { mergeTexts } from './merge';

// A change to a port is written beside it first. Its journal then appears in one step, and from that moment the
// change is certain: whoever next opens the port moves the remaining files into place.
// A port whose folder does not exist yet is written as a draft beside it, which one rename puts in place.

/** What a file held when the change was planned, so that an edit made since then is not overwritten. */
export type Expectation = { text: string } | { hash: string };

interface Journal {
  replaced: Record<string, Expectation>;
  removed: Record<string, Expectation>;
}

const MANIFEST = `${STATE_FOLDER}/manifest.json`;
const stagingOf = (directory: string): string => path.join(directory, STATE_FOLDER, 'staging');
const draftOf = (directory: string): string =>
  path.join(path.dirname(directory), DRAFT_PREFIX + hashOf(Buffer.from(path.basename(directory))));
const isState = (file: string): boolean => file.startsWith(`${STATE_FOLDER}/`);

/** The hash of a file's bytes, or where a link leads. */
export function fingerprint(file: string): string | undefined {
  const stats = statOf(file);
  if (!stats) return undefined;
  return stats.isSymbolicLink() ? fs.readlinkSync(file) : stats.isFile() ? hashOf(fs.readFileSync(file)) : 'folder';
}

function isAsExpected(file: string, expectation: Expectation): boolean {
  return fingerprint(file) === ('text' in expectation ? hashOf(expectation.text) : expectation.hash);
}

/** Whether a file is really in the folder, and not behind a link or a `..`. */
export function liesIn(directory: string, file: string): boolean {
  const names = file.split('/');
  const isPlain = (_: string, index: number): boolean =>
    statOf(path.join(directory, ...names.slice(0, index + 1)))?.isDirectory() ?? true;
  return !names.includes('..') && names.slice(0, -1).every(isPlain);
}

function removeWithEmptyFolders(directory: string, file: string): void {
  fs.rmSync(path.join(directory, file), { force: true });
  for (let folder = path.dirname(file); folder !== '.'; folder = path.dirname(folder)) {
    const full = path.join(directory, folder);
    if (!statOf(full) || fs.readdirSync(full).length > 0) return;
    fs.rmdirSync(full);
  }
}

function moveIntoPlace(directory: string, file: string, journal: Journal): void {
  const staged = path.join(stagingOf(directory), 'files', file);
  const place = path.join(directory, file);
  const [coming, standing] = [statOf(staged), statOf(place)];
  if (!coming) return;
  if (coming.isDirectory() && standing?.isDirectory()) {
    for (const name of fs.readdirSync(staged)) {
      if (path.posix.join(file, name) !== MANIFEST) moveIntoPlace(directory, path.posix.join(file, name), journal);
    }
    return;
  }
  const expectation = Object.hasOwn(journal.replaced, file) ? journal.replaced[file] : { text: '' };
  if (standing && !isState(file) && !isAsExpected(place, expectation)) {
    if (!('text' in expectation) || !standing.isFile() || !coming.isFile()) return;
    writeAtomically(staged, mergeTexts(expectation.text, readIfThere(place)!, readIfThere(staged)!), 'latin1');
  }
  fs.renameSync(staged, place);
}

function finish(directory: string): void {
  const staging = stagingOf(directory);
  const text = readIfThere(path.join(staging, 'journal.json'), 'utf8');
  if (text !== undefined) {
    const journal: Journal = text ? JSON.parse(text) : { replaced: {}, removed: {} };
    for (const [file, expectation] of Object.entries(journal.removed)) {
      if (liesIn(directory, file) && (isState(file) || isAsExpected(path.join(directory, file), expectation))) {
        removeWithEmptyFolders(directory, file);
      }
    }
    moveIntoPlace(directory, '', journal);
    moveIntoPlace(directory, MANIFEST, journal);
    fs.rmSync(path.join(staging, 'journal.json'));
  }
  fs.rmSync(staging, { recursive: true, force: true });
}

/** Tells a process from a dead or later one with the same id, where the system has /proc. */
function identityOf(pid: number): string {
  const fields = readIfThere(`/proc/${pid}/stat`)?.split(') ').at(-1)?.split(' ');
  return `${pid} ${fields?.[0] === 'Z' ? 'ended' : (fields?.[19] ?? '')}`;
}

/** The other process that is writing to the port now, if there is one. */
function writer(directory: string): number | undefined {
  const identity = readIfThere(path.join(stagingOf(directory), 'owner')) ?? '';
  const owner = parseInt(identity);
  if (!(owner > 0) || owner === process.pid) return undefined;
  try {
    process.kill(owner, 0);
    return identityOf(owner) === identity ? owner : undefined;
  } catch {
    return undefined;
  }
}

/** Completes or discards a change that was cut short. */
export function recover(directory: string): void {
  if (statOf(stagingOf(directory))?.isDirectory() && !writer(directory)) finish(directory);
}

export class Transaction {
  private readonly journal: Journal = { replaced: tableOf(), removed: tableOf() };
  private readonly folders = new Set<string>();
  private readonly draft: string | undefined;
  private readonly staging: string;

  private constructor(private readonly directory: string) {
    this.draft = statOf(directory) ? undefined : draftOf(directory);
    this.staging = stagingOf(this.draft ?? directory);
  }

  /** Makes all the changes that `plan` asks for, or none. */
  static run<Result>(directory: string, plan: (transaction: Transaction) => Result): Result {
    const other = writer(directory) ?? writer(draftOf(directory));
    if (other) throw new WorkError(`Process ${other} is writing to ${directory}. Port again when it has ended.`);
    recover(directory);
    const transaction = new Transaction(directory);
    const { draft, staging } = transaction;
    let result;
    try {
      transaction.attempt(STATE_FOLDER, () => {
        fs.rmSync(draftOf(directory), { recursive: true, force: true });
        fs.mkdirSync(path.dirname(staging), { recursive: true });
        fs.mkdirSync(staging);
        fs.writeFileSync(path.join(staging, 'owner'), identityOf(process.pid));
      });
      result = plan(transaction);
      transaction.commit();
    } catch (error) {
      if (statOf(draft ?? staging) && !writer(draft ?? directory))
        fs.rmSync(draft ?? staging, { recursive: true, force: true });
      throw error;
    }
    finish(directory);
    return result;
  }

  /** `make` creates the file at the path that it is given. */
  put(file: string, make: (staged: string) => void, replaces?: Expectation): void {
    const staged = this.draft ? `${this.draft}/${file}` : `${this.staging}/files/${file}`;
    const folder = staged.slice(0, staged.lastIndexOf('/'));
    this.attempt(file, () => {
      if (!this.folders.has(folder)) fs.mkdirSync(folder, { recursive: true });
      this.folders.add(folder);
      make(staged);
    });
    if (replaces) this.journal.replaced[file] = replaces;
  }

  putState(file: string, text: string): void {
    this.put(file, (staged) => fs.writeFileSync(staged, text));
  }

  remove(file: string, hash = ''): void {
    this.journal.removed[file] = { hash };
  }

  private commit(): void {
    const { draft } = this;
    if (draft) return this.attempt('', () => fs.renameSync(draft, this.directory));
    const file = path.join(this.staging, 'journal.json');
    const isEmpty = Object.values(this.journal).every((table) => Object.keys(table).length === 0);
    // An empty file cannot be half written, so a first port need not wait for the disk.
    if (isEmpty) this.attempt(STATE_FOLDER, () => fs.writeFileSync(file, ''));
    else writeAtomically(file, JSON.stringify(this.journal));
  }

  private attempt(file: string, write: () => void): void {
    try {
      write();
    } catch (error) {
      throw new WorkError(
        `${path.join(this.directory, file)} cannot be written: ${causeOf(error)}. The port is as it was.`,
      );
    }
  }
}
