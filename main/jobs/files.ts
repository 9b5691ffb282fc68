import { createHash } from 'node:crypto';
import { Readable } from 'node:stream';
import { ask, demand } from './execute';
import type { Environment, Host } from './host';
import { shell } from './shell-text';

export interface FileFacts {
  size: number;
  executable: boolean;
  /** Differs after any write. */
  stamp: string;
}

/** By path below the listed folder. */
export type Listing = Map<string, FileFacts>;

const MOST_BEHIND_A_LINK = 10_000;
/** Succeeds for a link to a folder that holds the project, or to one as large as /usr. */
const LEADS_AWAY = `case $(pwd -P)/ in "$(readlink -f "$1")"/*) exit 0 ;; esac
[ "$(find -L "$1" | head -n ${MOST_BEHIND_A_LINK + 1} | wc -l)" -gt ${MOST_BEHIND_A_LINK} ]`;

/** Every file below a folder, also through links, outside the folders of version control, Python and Portwright. */
export async function listFiles(host: Host, folder: string, signal?: AbortSignal): Promise<Listing> {
  const skipped = ['.git', '.hg', '.svn', '.portwright', '__pycache__', 'site-packages']
    .map((name) => `-name ${name}`)
    .join(' -o ');
  // An unreadable subfolder is no reason to give up.
  const script = `cd "$1" || exit
find -L . \\( ${skipped} -o -type d -xtype l -exec sh -c "$2" sh {} \\; \\) -prune -o -type f -printf '%s %m %C@ %P\\0'
true`;
  const text = (
    await demand(host, `list ${folder}`, { argv: shell(script, folder, LEADS_AWAY) }, { signal })
  ).toString();
  const listing: Listing = new Map();
  for (const [, size, mode, time, file] of text.matchAll(/(\d+) (\d+) (\S+) ([^\0]+)\0/g)) {
    listing.set(file, { size: Number(size), executable: (parseInt(mode, 8) & 0o100) !== 0, stamp: `${size} ${time}` });
  }
  return listing;
}

/** The files of `after` that are new or were written since `before`. */
export function writtenSince(before: Listing, after: Listing): string[] {
  return [...after.keys()].filter((file) => before.get(file)?.stamp !== after.get(file)!.stamp).sort();
}

export async function readHostFile(host: Host, file: string): Promise<Buffer | undefined> {
  const { code, stdout } = await ask(host, { argv: ['cat', '--', file] });
  return code === 0 ? stdout : undefined;
}

export async function writeHostFile(host: Host, file: string, text: string | Buffer): Promise<void> {
  const argv = shell('mkdir -p "${1%/*}" && cat >"$1.$$" && mv "$1.$$" "$1" || { rm -f "$1.$$"; exit 1; }', file);
  await demand(host, `write ${file}`, { argv }, { input: Readable.from([text]) });
}

/** A record that Portwright keeps on a host for its next call. One that is missing or damaged is made again. */
export async function readRecord<T>(host: Host, file: string): Promise<T | undefined> {
  try {
    return JSON.parse((await readHostFile(host, file))?.toString() ?? '') as T;
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}

/** Runs a command once for many files, however long their list is. */
export async function forFiles(host: Host, folder: string, argv: string[], files: string[]): Promise<string> {
  if (files.length === 0) return '';
  const input = Readable.from([files.map((file) => `./${file}\0`).join('')]);
  const command = { argv: ['xargs', '-0', ...argv], cwd: folder };
  return (await demand(host, `reach the files in ${folder}`, command, { input })).toString();
}

/** The full paths of those programs that `env` can find, by name. */
export async function findPrograms(host: Host, env: Environment, names: string[]): Promise<Map<string, string>> {
  const { stdout } = await ask(host, { argv: shell('for name; do command -v "$name" || echo; done', ...names), env });
  const paths = stdout.toString().split('\n');
  return new Map(names.flatMap((name, index) => (paths[index] ? [[name, paths[index]]] : [])));
}

/** The existing paths that shell patterns match, in the patterns' order and, within one, newest version first. */
export async function expandPatterns(host: Host, env: Environment, patterns: string[]): Promise<string[]> {
  const script = `${patterns.map((pattern) => `ls -1dvr -- ${pattern}`).join('\n')}\n`;
  const { stdout } = await ask(host, { argv: shell(script), env });
  return [...new Set(stdout.toString().split('\n').filter(Boolean))];
}

export function digest(value: unknown): string {
  const bytes = value instanceof Uint8Array ? value : JSON.stringify(value);
  return createHash('sha256').update(bytes).digest('hex').slice(0, 16);
}
