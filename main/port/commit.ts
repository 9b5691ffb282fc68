import path from 'node:path';
import { readIfThere, statOf } from './files';

/** The top of the Git work tree that holds a folder. */
export function repositoryOf(folder: string): string | undefined {
  for (let above = folder; ; above = path.dirname(above)) {
    if (statOf(path.join(above, '.git'))) return above;
    if (above === path.dirname(above)) return undefined;
  }
}

/** The commit that is checked out. Git itself is not called, since a repository's settings can make it run programs. */
export function commitOf(folder: string): string | undefined {
  const top = repositoryOf(folder);
  if (!top) return undefined;
  const read = (...parts: string[]): string =>
    (statOf(path.resolve(...parts))?.isFile() && readIfThere(path.resolve(...parts), 'utf8')?.trim()) || '';
  const own = path.resolve(top, /^gitdir: (.*)/.exec(read(top, '.git'))?.[1] ?? '.git');
  const shared = path.resolve(own, read(own, 'commondir'));
  const head = read(own, 'HEAD');
  const branch = /^ref: (refs\/.*)/.exec(head)?.[1];
  const packed = (): string =>
    read(shared, 'packed-refs')
      .split('\n')
      .find((line) => line.endsWith(` ${branch}`)) ?? '';
  return /^[0-9a-f]{40,64}/.exec(branch ? read(shared, branch) || packed() : head)?.[0];
}
