import path from 'node:path';
import type { AsyncSubscription, Event } from '@parcel/watcher';
import type { Emit } from '../../../preload/channels';
import { projectKey } from '../../../preload/project-key';
import type { Folders } from '../../../preload/types';
import { isInside } from '../../port/files';
import { isListed } from './listing';
import { portOf } from './open-port';

const IGNORED = ['.git', '.portwright/build', '.portwright/cache', '.portwright/reference'];
/** Past this many changes at once, listing everything again is quicker. */
const MANY = 200;

let subscriptions: Promise<AsyncSubscription[]> = Promise.resolve([]);

/** The chosen folder, and the folders beside it from which a port takes files. The whole root may be far larger. */
function sourceFolders(folders: Folders): string[] {
  const { root, folder, files } = portOf(folders).manifest;
  const used = Object.values(files).flatMap(({ source }) => (source ? path.dirname(source) : []));
  const all = [...new Set([folder, ...used.filter((one) => one !== '.')])].map((one) => path.join(root, one)).sort();
  return all.reduce<string[]>((kept, one) => (kept.some((outer) => isInside(outer, one)) ? kept : [...kept, one]), []);
}

async function subscribeAll(folders: Folders, emit: Emit): Promise<AsyncSubscription[]> {
  const { subscribe } = await import('@parcel/watcher');
  const root = projectKey(folders);
  const onTree = (events: Event[]): void => {
    const all = events.map(({ path: file, type }) => ({ file: path.relative(root, file), type }));
    const changes = all.filter(({ file }) => !file.startsWith('.portwright'));
    const relist =
      all.some(({ file }) => file === '.portwright/manifest.json') ||
      changes.length > MANY ||
      changes.some(({ file, type }) => type === 'delete' || !isListed(file));
    if (relist || changes.length > 0) emit('files:changed', { paths: changes.map(({ file }) => file), relist });
  };
  const watch = (folder: string, onEvents: (events: Event[]) => void): Promise<AsyncSubscription> =>
    subscribe(folder, (_, events) => onEvents(events ?? []), {
      ignore: IGNORED,
      ...(process.platform === 'linux' && { backend: 'inotify' }),
    });
  const sources = folders.port ? sourceFolders(folders) : [];
  const tree = await watch(root, onTree);
  const others = await Promise.allSettled(sources.map((folder) => watch(folder, () => emit('source:changed', null))));
  // A source that has been moved away cannot be watched, and its port is still of use.
  return [tree, ...others.flatMap((result) => (result.status === 'fulfilled' ? result.value : []))];
}

/** Tells the window of changes to these folders from now on, and of no others. */
export async function watchProject(folders: Folders | undefined, emit: Emit): Promise<void> {
  subscriptions = subscriptions
    .then((old) => Promise.allSettled(old.map((one) => one.unsubscribe())))
    .then(() => (folders ? subscribeAll(folders, emit) : []))
    .catch((error: Error) => (emit('files:unwatched', error.message), []));
  await subscriptions;
}
