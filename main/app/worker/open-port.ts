import fs from 'node:fs';
import path from 'node:path';
import type { Folders } from '../../../preload/types';
import { WorkError } from '../../errors';
import { openPort, type Port } from '../../port';
import { isInside, STATE_FOLDER } from '../../port/files';
import { MANIFEST_NAME } from '../../port/manifest';

let cached: { stamp: string; port: Port } | undefined;

/** The open port. Its manifest is large in a large project, and is read again only when it has been rewritten. */
export function portOf({ port }: Folders): Port {
  if (!port) throw new WorkError('This folder has not been ported yet. Press Port first.');
  const facts = fs.statSync(path.join(port, STATE_FOLDER, MANIFEST_NAME), { throwIfNoEntry: false });
  const stamp = `${port} ${facts?.ino} ${facts?.mtimeMs}`;
  if (cached?.stamp !== stamp) cached = { stamp, port: openPort(port) };
  return cached.port;
}

/** The folder that the tree shows and that is built. */
export const treeRoot = ({ source, port }: Folders): string => port ?? source;

/** The source of a port is only read, also before it is ported. */
export const isWritable = ({ port, target }: Folders): boolean => port !== undefined || target === undefined;

export function requireWritable(folders: Folders): void {
  if (!isWritable(folders)) throw new WorkError('The source of a port is only read. Port it, and change the port.');
}

/** Refuses a path that leaves the tree through a linked folder. The file itself may be a link, or missing. */
export function confined(folders: Folders, file: string): string {
  const root = treeRoot(folders);
  const absolute = path.join(root, file);
  let folder = path.dirname(absolute);
  while (!fs.existsSync(folder)) folder = path.dirname(folder);
  if (!isInside(root, fs.realpathSync(folder))) throw new WorkError(`${file} lies outside the project.`);
  return absolute;
}

/** For what the window does unasked. A host that only the project's settings name is not reached until it is trusted. */
export const explicit = <Choices extends { host?: string }>(choices: Choices): Choices => ({
  ...choices,
  host: choices.host ?? 'local',
});
