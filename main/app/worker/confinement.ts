// What the page may touch: which files, and which machines.
import fs from 'node:fs';
import path from 'node:path';
import { projectKey } from '../../../preload/project-key';
import type { Folders } from '../../../preload/types';
import { WorkError } from '../../errors';
import { isInside, STATE_FOLDER } from '../../port/files';

/** The source of a port is only read, also before it is ported. */
export const isWritable = ({ port, target }: Folders): boolean => port !== undefined || target === undefined;

export function requireWritable(folders: Folders): void {
  if (!isWritable(folders)) throw new WorkError('The source of a port is only read. Port it, and change the port.');
}

/** Refuses a path that leaves the tree through a linked folder. The file itself may be a link, or missing. */
export function confined(folders: Folders, file: string): string {
  const root = projectKey(folders);
  const absolute = path.join(root, file);
  let folder = path.dirname(absolute);
  while (!fs.existsSync(folder)) folder = path.dirname(folder);
  const real = fs.realpathSync(folder);
  // The manifest says where the source is, so writing it would lead anywhere.
  const isState = [real, absolute].some((one) => isInside(path.join(root, STATE_FOLDER), one));
  if (isState || !isInside(root, real)) throw new WorkError(`${file} lies outside the project.`);
  return absolute;
}

/** For what the window does unasked. A host that only the project's settings name is not reached until it is trusted. */
export const explicit = <Choices extends { host?: string }>(choices: Choices): Choices => ({
  ...choices,
  host: choices.host ?? 'local',
});
