import fs from 'node:fs';
import path from 'node:path';
import { UsageError, WorkError } from '../errors';
import { TARGETS } from '../translate/types';
import { readState, STATE_FOLDER, stateText, tableOf } from './files';
import { recover } from './transaction';
import type { Manifest, Port, PortOptions } from './types';

/** The source is looked for beside the port, in case both have moved, and then where it was. */
type StoredManifest = Omit<Manifest, 'source' | 'root'> & {
  source: { relative: string; absolute: string; isFile: boolean };
};

export const MANIFEST_NAME = 'manifest.json';

function withPaths(options: PortOptions, convert: (path: string) => string): PortOptions {
  return {
    ...options,
    root: options.root && convert(options.root),
    includeFolders: options.includeFolders?.map(convert),
  };
}

function isSound({ source, folder, target, options, build, files, notes, conflicts }: StoredManifest): boolean {
  if (![source, options, build, files].every((part) => part instanceof Object)) return false;
  const isBelow = (one: unknown): boolean => typeof one === 'string' && !/^\/|(?:^|\/)\.\.(?:\/|$)/.test(one);
  return (
    TARGETS.includes(target) &&
    [source.relative, source.absolute].every((one) => typeof one === 'string') &&
    [notes, conflicts].every(Array.isArray) &&
    [folder, build.folder, ...conflicts.map((conflict) => conflict?.file)].every(isBelow) &&
    Object.entries(files).every(([file, record]) => isBelow(file) && record && isBelow(record.source ?? ''))
  );
}

/** The port's manifest, or undefined if the folder is not a port. */
export function readManifest(directory: string): Manifest | undefined {
  recover(directory);
  const stored = readState<StoredManifest>(directory, MANIFEST_NAME);
  if (!stored) return undefined;
  if (!isSound(stored)) {
    throw new WorkError(
      `${path.join(directory, STATE_FOLDER, MANIFEST_NAME)} is damaged. Restore it from version control.`,
    );
  }
  const beside = path.resolve(fs.realpathSync(directory), stored.source.relative);
  const source = fs.existsSync(beside) ? beside : stored.source.absolute;
  const chosen = stored.source.isFile ? path.dirname(source) : source;
  return {
    ...stored,
    source,
    root: path.resolve(chosen, path.relative(`/${stored.folder}`, '/')),
    options: withPaths(stored.options, (one) => path.resolve(chosen, one)),
    files: tableOf(Object.entries(stored.files)),
  };
}

export function manifestText({ directory, manifest }: Port): string {
  const { root, source, ...rest } = manifest;
  const chosen = path.join(root, manifest.folder);
  return stateText({
    source: { relative: path.relative(directory, source), absolute: source, isFile: source !== chosen },
    ...rest,
    options: withPaths(manifest.options, (one) => path.relative(chosen, one) || '.'),
  });
}

export function isPort(directory: string): boolean {
  recover(directory);
  return fs.existsSync(path.join(directory, STATE_FOLDER, MANIFEST_NAME));
}

export function openPort(directory: string): Port {
  const manifest = readManifest(directory);
  if (!manifest)
    throw new UsageError(`${directory} is not a port. Make one with "portwright port FOLDER --to TARGET --out PORT".`);
  return { directory: fs.realpathSync(directory), manifest };
}
