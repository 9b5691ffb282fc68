import path from 'node:path';
import type { Output } from './generate';
import { splitLines } from './line-diff';
import { readRecord } from './records';
import type { Port } from './types';

const LEAST_LIKENESS = 0.5;

function likeness(lines: ReadonlySet<string>, text: string): number {
  const others = new Set(splitLines(text));
  return [...others].filter((line) => lines.has(line)).length / Math.max(lines.size, others.size, 1);
}

/**
 * Where each file of the new port lay in the old one. A file is known by its source. One whose source has gone is
 * followed to the new source that is most like it, if `isWorthFollowing` says that there is something to carry along.
 */
export function earlierPaths(
  { directory, manifest }: Port,
  outputs: ReadonlyMap<string, Output>,
  folder: string,
  isWorthFollowing: (path: string) => boolean,
): Map<string, string> {
  // From the chosen folder, since the root may have moved.
  const key = (from: string, source: string): string =>
    folder === manifest.folder ? source : path.posix.relative(`/${from}`, `/${source}`);
  const bySource = new Map<string, string>();
  for (const [file, { source }] of Object.entries(manifest.files))
    if (source) bySource.set(key(manifest.folder, source), file);

  const earlier = new Map<string, string>();
  for (const [file, { source }] of outputs) {
    const moved = path.posix.join(manifest.folder, key(folder, file));
    const old = source
      ? bySource.get(key(folder, source))
      : [file, moved].find((one) => manifest.files[one] && !manifest.files[one].source);
    if (old) earlier.set(file, old);
  }
  const claimed = new Set(earlier.values());
  const fresh = [...outputs].filter(([file]) => !earlier.has(file));
  for (const [old, { kind }] of Object.entries(manifest.files)) {
    if (claimed.has(old)) continue;
    let best = outputs.has(old) && !earlier.has(old) ? old : undefined;
    if (!best && kind === 'text' && fresh.length > 0 && isWorthFollowing(old)) {
      const lines = new Set(splitLines(readRecord(directory, old).original));
      let most = LEAST_LIKENESS;
      for (const [file, output] of fresh) {
        const score = output.kind === 'text' && !earlier.has(file) ? likeness(lines, output.original) : 0;
        if (score >= most) [best, most] = [file, score];
      }
    }
    if (best) earlier.set(best, old);
  }
  return earlier;
}
