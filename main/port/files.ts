import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { UsageError, WorkError } from '../errors';

export const STATE_FOLDER = '.portwright';
/** Opens the name of the folder in which a first port is written. */
export const DRAFT_PREFIX = `${STATE_FOLDER}-draft-`;

const CAUSES: Record<string, string> = {
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  EFBIG: 'it is larger than the system allows',
  EACCES: 'permission is denied',
  EPERM: 'permission is denied',
  EROFS: 'the file system is read-only',
  ELOOP: 'it is a loop of links',
  ENOENT: 'it does not exist',
  ENOTDIR: 'a file stands where a folder is needed',
  EISDIR: 'it is a folder',
  ENAMETOOLONG: 'its name is too long',
};

/** Why a file operation failed, in words. Any other error is thrown on. */
export function causeOf(error: unknown): string {
  const { code, syscall, message } = error as NodeJS.ErrnoException;
  if (!code || !syscall) throw error;
  return CAUSES[code] ?? message;
}

/** The real path of something that the user named. `what` opens the message if it is not there. */
export function existingPath(given: string, what: string): string {
  try {
    return fs.realpathSync.native(given);
  } catch (error) {
    throw new UsageError(`${what} ${given} cannot be opened: ${causeOf(error)}. Check the path.`);
  }
}

export function hashOf(content: string | Buffer): string {
  const hash = createHash('sha1');
  return (typeof content === 'string' ? hash.update(content, 'latin1') : hash.update(content))
    .digest('hex')
    .slice(0, 16);
}

/** The file's text, or undefined if there is no such file. */
export function readIfThere(file: string, encoding: 'latin1' | 'utf8' = 'latin1'): string | undefined {
  try {
    return fs.readFileSync(file, encoding);
  } catch (error) {
    if (/^(?:ENOENT|ENOTDIR)$/.test((error as NodeJS.ErrnoException).code ?? '')) return undefined;
    throw new WorkError(`${file} cannot be read: ${causeOf(error)}.`);
  }
}

export function statOf(file: string): fs.Stats | undefined {
  try {
    return fs.lstatSync(file, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** Replaces a file in one step, keeping its mode, so that a crash or a full disk leaves the old content. */
export function writeAtomically(file: string, content: string, encoding: 'latin1' | 'utf8' = 'utf8'): void {
  const temporary = path.join(path.dirname(file), `.portwright-${process.pid}.tmp`);
  try {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    // Node 20 does not flush a string that it writes as UTF-8.
    fs.writeFileSync(temporary, Buffer.from(content, encoding), { flush: true });
    const old = statOf(file);
    if (old?.isFile()) fs.chmodSync(temporary, old.mode);
    fs.renameSync(temporary, file);
  } catch (error) {
    if (statOf(temporary)) fs.rmSync(temporary);
    throw new WorkError(`${file} was not written: ${causeOf(error)}. It is as it was.`);
  }
}

/** Reads one of the port's versioned JSON files. */
export function readState<State>(directory: string, name: string): State | undefined {
  const file = path.join(directory, STATE_FOLDER, name);
  const text = readIfThere(file, 'utf8');
  return text === undefined ? undefined : parseState(file, text);
}

export function parseState<State>(file: string, text: string): State {
  let state;
  try {
    state = JSON.parse(text.replace(/^\uFEFF/, ''));
  } catch (error) {
    throw new WorkError(
      `${file} is damaged: ${(error as Error).message}. Mend it, or restore it from version control.`,
    );
  }
  if (state?.version > 1) throw new WorkError(`${file} comes from a later Portwright. Update Portwright to open it.`);
  if (state?.version !== 1)
    throw new WorkError(`${file} is damaged: it has no version. Restore it from version control.`);
  return state;
}

/** JSON with one entry of each list or table on a line, which keeps diffs short. */
export function stateText(state: object): string {
  const lines = (opening: string, entries: string[], closing: string): string =>
    entries.length === 0 ? opening + closing : `${opening}\n    ${entries.join(',\n    ')}\n  ${closing}`;
  const pair = (key: string, value: string): string => `${JSON.stringify(key)}: ${value}`;
  const defined = (table: object): [string, unknown][] =>
    Object.entries(table).filter(([, value]) => value !== undefined);
  const write = (value: unknown): string => {
    if (Array.isArray(value))
      return lines(
        '[',
        value.map((entry) => JSON.stringify(entry)),
        ']',
      );
    if (typeof value !== 'object' || value === null) return JSON.stringify(value);
    return lines(
      '{',
      defined(value).map(([key, entry]) => pair(key, JSON.stringify(entry))),
      '}',
    );
  };
  return `{\n  ${defined({ version: 1, ...state })
    .map(([key, value]) => pair(key, write(value)))
    .join(',\n  ')}\n}\n`;
}

export function writeState(directory: string, name: string, state: object): void {
  writeAtomically(path.join(directory, STATE_FOLDER, name), stateText(state));
}

export function isInside(folder: string, file: string): boolean {
  return file === folder || file.startsWith(folder.endsWith(path.sep) ? folder : folder + path.sep);
}

/** A table whose keys are file names, which may be `constructor` or `__proto__`. */
export function tableOf<Value>(entries: Iterable<readonly [string, Value]> = []): Record<string, Value> {
  const table = Object.create(null);
  for (const [key, value] of entries) table[key] = value;
  return table;
}
