import path from 'node:path';
import { lastProfile } from '../profile/saved';
import type { ProfileRow } from '../profile/types';
import { loadTarget } from '../translate';
import { type HostLoop, hostLoopsOf } from '../translate/omp-offload';
import { discover, searchFor } from './discover';
import { existingPath, statOf } from './files';
import { generate } from './generate';
import { readManifest } from './manifest';

/** `file` is relative to the root that a port of the folder mirrors. */
export interface ListedLoop extends HostLoop {
  /** From the source folder's last profile. */
  seconds?: number;
}

/** The CPU OpenMP loops of a folder, a file or a port's source. With a profile, the slowest come first. */
export async function listLoops({ folder }: { folder: string }): Promise<ListedLoop[]> {
  const given = existingPath(folder, 'The folder');
  const manifest = statOf(given)?.isDirectory() ? readManifest(given) : undefined;
  const search = searchFor(manifest?.source ?? given, manifest?.options ?? {}, ...(manifest ? [given] : []));
  const found = discover(search);
  if (manifest) found.root = manifest.root;
  let loops: HostLoop[] = [];
  await generate({
    search,
    found,
    info: await loadTarget('openmp'),
    renames: new Map(),
    buildTarget: manifest?.options.buildTarget,
    translate(project) {
      loops = hostLoopsOf(project);
      return { edits: new Map(), added: new Map(), notes: [] };
    },
  });
  const profiled = await lastProfile(search.folder);
  const timed = loops.map((loop): ListedLoop => {
    const isOwn = ({ file, line }: ProfileRow): boolean =>
      (line === loop.line || line === loop.regionLine) &&
      path.join(search.folder, file ?? '') === path.join(found.root, loop.file);
    return { ...loop, seconds: profiled?.rows.find(isOwn)?.seconds };
  });
  return timed.sort((one, other) => (other.seconds ?? 0) - (one.seconds ?? 0));
}
