// What `npm start` and `npm test` share. This runs before `npm ci`, so it imports only Node's own modules.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

export const root = path.resolve(import.meta.dirname, '..');

export function exitCodeOf(file, ...args) {
  const { status, error } = spawnSync(file, args, { cwd: root, stdio: 'inherit' });
  if (error) console.error(`Could not start ${file}: ${error.message}`);
  return status ?? 1;
}

/** Runs a command, and ends the script if it fails. */
export function step(file, ...args) {
  const code = exitCodeOf(file, ...args);
  if (code !== 0) process.exit(code);
}

export function portwright(...args) {
  step(process.execPath, path.join(root, 'dist/cli/portwright.js'), ...args);
}

export function hasDisplay() {
  return process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
}

function hasDependencies() {
  const read = (file) => JSON.parse(fs.readFileSync(path.join(root, file), 'utf8')).packages;
  if (!fs.existsSync(path.join(root, 'node_modules/.package-lock.json'))) return false;
  const installed = read('node_modules/.package-lock.json');
  return Object.entries(read('package-lock.json')).every(
    ([name, { version, optional }]) => name === '' || optional || installed[name]?.version === version,
  );
}

/** Installs the dependencies unless they are those of the lock file, and builds. */
export function prepare() {
  // A linked node_modules is shared with another checkout, whose business it is.
  const isLinked = fs.lstatSync(path.join(root, 'node_modules'), { throwIfNoEntry: false })?.isSymbolicLink();
  if (!isLinked && !hasDependencies()) step('npm', 'ci', '--include=dev', '--no-audit', '--no-fund');
  step('npm', 'run', '--silent', 'build');
}
