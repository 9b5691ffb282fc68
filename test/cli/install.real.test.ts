import { execFile } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { folderWith } from '../support/jobs';

const root = path.resolve(import.meta.dirname, '../..');
// A user's shell has none of what `npm test` and `npx` set.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(npm_(?!config_)|NODE_ENV|npm_config_(local_)?prefix)/.test(name)),
);
const inFolder =
  (cwd: string) =>
  async (file: string, ...args: string[]) =>
    (await promisify(execFile)(file, args, { cwd, env })).stdout.trim();

/** The working tree as a repository of its own, since a build here would replace the files that other tests run. */
async function freshClone() {
  const folder = folderWith();
  const files = await inFolder(root)('git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard');
  for (const file of files.split('\0').filter((one) => one && fs.existsSync(`${root}/${one}`))) {
    fs.cpSync(`${root}/${file}`, `${folder}/${file}`);
  }
  const git = (...args: string[]) =>
    inFolder(folder)('git', '-c', 'user.name=test', '-c', 'user.email=test@localhost', ...args);
  for (const args of [['init'], ['add', '.'], ['commit', '-m', 'Copy']]) await git(...args);
  return folder;
}

async function installAndPort(spec: string, clone: string) {
  const [prefix, here] = [folderWith(), inFolder(folderWith())];
  await here('npm', 'install', '--global', '--prefix', prefix, '--prefer-offline', '--no-audit', spec);
  fs.rmSync(clone, { recursive: true });
  const portwright = (...args: string[]) => here(`${prefix}/bin/portwright`, ...args);
  await portwright('samples', 'create', 'vector-add', 'source');
  await portwright('port', 'source', '--to', 'sycl', '--out', 'port');
  return portwright('verify', 'port');
}

test("the command line installs from npm pack's archive, and does the main job", async () => {
  const clone = await freshClone();
  fs.symlinkSync(`${root}/node_modules`, `${clone}/node_modules`);
  const archive = await inFolder(clone)('npm', 'pack', '--silent');
  expect(await installAndPort(`${clone}/${archive}`, clone)).toMatch(/^matches/);
});

test('the command line installs from a git URL, and does the main job', { timeout: 600_000 }, async () => {
  const clone = await freshClone();
  expect(await installAndPort(`git+file://${clone}`, clone)).toMatch(/^matches/);
});
