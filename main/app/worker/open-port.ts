import fs from 'node:fs';
import path from 'node:path';
import type { Folders } from '../../../preload/types';
import { WorkError } from '../../errors';
import { openPort, type Port } from '../../port';
import { STATE_FOLDER } from '../../port/files';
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
