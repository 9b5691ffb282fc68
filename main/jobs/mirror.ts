import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, statSync } from 'node:fs';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { WorkError } from '../errors';
import type { JobContext } from './context';
import { demand } from './execute';
import { forFiles, listFiles, readRecord, writeHostFile } from './files';
import type { Host } from './host';
import { localHost } from './local';
import { shell } from './shell-text';

/**
 * Keeps a copy of some local files on a host. It sends those that changed since the last call and removes those
 * that have gone, and leaves alone what builds and runs made there. What a link leads to is copied, so that nothing
 * done in the copy can reach the original.
 */
export async function mirror(
  from: string,
  files: string[],
  host: Host,
  to: string,
  context: JobContext,
): Promise<void> {
  const recordFile = `${to}/.portwright/cache/mirror.json`;
  const sent = new Map(await readRecord<[string, string][]>(host, recordFile));
  const current = new Map<string, string>();
  const linkedFolders: string[] = [];
  const take = (file: string): void => {
    const facts = existsSync(path.join(from, file)) && statSync(path.join(from, file));
    if (facts) current.set(file, `${facts.size} ${facts.ctimeMs}`);
    if (facts && facts.isDirectory()) linkedFolders.push(`${file}/`);
  };
  files.forEach(take);
  for (const file of linkedFolders.length > 0 ? (await listFiles(localHost, from, context.signal)).keys() : []) {
    if (linkedFolders.some((folder) => file.startsWith(folder))) take(file);
  }
  const gone = [...sent.keys()].filter((file) => !current.has(file));
  const changed = [...current.keys()].filter((file) => sent.get(file) !== current.get(file));
  if (gone.length + changed.length === 0) return;

  if (host.id !== 'local')
    context.output({ kind: 'step', text: `Sending ${changed.length} of ${current.size} files to ${host.id}` });
  await forFiles(host, to, ['rm', '-rf'], gone);
  await send(from, changed, host, to, context.signal);
  await writeHostFile(host, recordFile, JSON.stringify([...current]));
}

async function send(from: string, files: string[], host: Host, to: string, signal?: AbortSignal): Promise<void> {
  const tar = spawn('tar', ['-chf', '-', '--no-recursion', '--null', '-T', '-'], { cwd: from });
  tar.stdin.on('error', () => {}).end(files.map((file) => `./${file}\0`).join(''));
  // -m dates the files by the host's clock, which is the one that Make reads there.
  const argv = shell('mkdir -p "$1" && tar -xmf - --no-same-owner -C "$1"', to);
  try {
    const [complaint, [code]] = await Promise.all([
      text(tar.stderr),
      once(tar, 'exit'),
      demand(host, `copy files to ${to}`, { argv }, { signal, input: tar.stdout }),
    ]);
    if (code !== 0) throw new WorkError(`Could not read the files in ${from}: ${complaint.trim()}`);
  } finally {
    tar.kill();
  }
}
