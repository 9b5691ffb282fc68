import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { spawn } from 'node-pty';
import { onTestFinished, vi } from 'vitest';
import { dataPath } from '../../main/jobs/folders';
import { portProject } from '../../main/port';
import { resourcePath } from '../../main/resources';
import { folderWith } from './jobs';

/** Where `portwright setup sycl` has put icpx. */
export const SYCL_PREFIX = dataPath('toolchains', 'sycl');

/** Sets variables until the test ends. */
export function withEnvironment(variables: Record<string, string | undefined>) {
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
}

/** Gives the test its own toolchain profiles and hosts. */
export function withConfig(config) {
  const text = JSON.stringify({ version: 1, ...config });
  withEnvironment({ XDG_CONFIG_HOME: folderWith({ 'portwright/config.json': text }), XDG_CACHE_HOME: folderWith() });
}

/** Variables under which Portwright finds nothing that this user has installed. */
export function newUser() {
  const home = folderWith();
  return { HOME: home, XDG_DATA_HOME: `${home}/data`, PATH: '/usr/bin:/bin', ONEAPI_ROOT: '', CONDA_PREFIX: '' };
}

/** The bundled vector addition, ported to SYCL. It is the quickest port to build. */
export async function vectorAddPort() {
  const out = path.join(folderWith(), 'vector-add');
  return (await portProject({ source: resourcePath('samples/vector-add'), target: 'sycl', out })).directory;
}

/** A Makefile project whose `main` has this body. It builds in a fraction of a second. */
export function cProject(body: string, settings?: object, files = {}) {
  const headers = ['math', 'signal', 'stdio', 'stdlib', 'unistd'].map((name) => `#include <${name}.h>\n`).join('');
  return folderWith({
    'main.c': `${headers}int main(int argc, char **argv) {\n${body}\n}\n`,
    Makefile: 'app: main.c\n\t$(CC) $(CFLAGS) main.c -o app -lm\n',
    ...(settings && { '.portwright/settings.json': JSON.stringify({ version: 1, ...settings }) }),
    ...files,
  });
}

/** Every file below a folder with its mode and bytes. */
export function snapshot(folder: string) {
  const names = fs.readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort();
  return names.map((name) => {
    const facts = fs.statSync(path.join(folder, name));
    return [name, facts.mode, facts.isFile() && fs.readFileSync(path.join(folder, name), 'latin1')];
  });
}

/** The command lines of the living processes that hold this text. */
export function processesWith(text: string) {
  const listed = spawnSync('ps', ['-Aww', '-o', 'args='], { encoding: 'utf8' }).stdout;
  return listed.split('\n').filter((line) => line.includes(text));
}

export const eventually = <T>(check: () => T) => vi.waitFor(check, { timeout: 60_000, interval: 100 });

/** Starts a launch in a real pty, until the test ends. */
export function inTerminal({ file, args, cwd, env }) {
  const pty = spawn(file, args, { cwd, env });
  onTestFinished(() => pty.kill());
  const terminal = { shown: '', write: (text: string) => pty.write(text) };
  pty.onData((text) => (terminal.shown += text));
  return terminal;
}
