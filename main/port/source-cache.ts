import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { treeFor, type Discovery, type Search } from './discover';
import { hashOf, readIfThere, STATE_FOLDER } from './files';
import type { Relations } from './generate';
import type { Manifest } from './types';

/** What the last port saw of the source, so that the next need not read all of it. It is safe to delete. */
export interface SourceCache {
  key: string;
  /** What the source tree was asked, with its answers. */
  answers: [string, string][];
  /** By path below the root. */
  stamps: [string, string][];
  relations: Relations;
}

export const CACHE_PATH = `${STATE_FOLDER}/cache/source.json`;

/** The coarsest clock of a file system. A file that changed this recently could change again and keep its times. */
const TICK_MS = 2000;

/** Differs after any change to a file; '' where that cannot be promised. */
export function stampOf(stats: fs.Stats | undefined, readFrom: number): string {
  if (!stats || stats.ctimeMs > readFrom - TICK_MS) return '';
  return `${stats.ino} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}`;
}

/** Ties a cache to one state of the port, to its rules and to this very build of Portwright. */
export function cacheKey({ root, files, options }: Manifest, rules: Record<string, string>): string {
  const built = fs.statSync(fileURLToPath(import.meta.url)).ctimeMs;
  return hashOf(
    Buffer.from(
      JSON.stringify([
        built,
        root,
        rules,
        Object.entries(options)
          .filter(([, value]) => value)
          .sort(),
        files,
      ]),
    ),
  );
}

export function cacheOf(found: Discovery, readFrom: number, relations: Relations, key: string): SourceCache {
  const { root, tree, texts, data, links } = found;
  return {
    key,
    answers: tree.questions.map((question) => [question, tree.answer(question)]),
    stamps: [...texts.keys(), ...data, ...links.keys()].map((file) => [
      file.slice(root.length + 1).replaceAll(path.sep, '/'),
      stampOf(tree.statsOf(file), readFrom),
    ]),
    relations,
  };
}

/** The cache, if it has this key and no file has been added to the source or taken from it. */
export function readCache(directory: string, key: string, search: Search): SourceCache | undefined {
  const text = readIfThere(path.join(directory, CACHE_PATH), 'utf8');
  if (!text?.startsWith(`{"key":"${key}"`) || !text.endsWith('}}')) return undefined;
  const cache: SourceCache = JSON.parse(text);
  const tree = treeFor(search);
  return cache.answers.every(([question, answer]) => tree.answer(question) === answer) ? cache : undefined;
}
