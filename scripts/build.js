// Bundles the command line into dist/cli, then the app. Each command's code is a chunk that loads only when it runs.
import { chmod, rm } from 'node:fs/promises';
import path from 'node:path';
import { build } from 'esbuild';
import { buildApp } from './build-app.js';

const root = path.resolve(import.meta.dirname, '..');
const outdir = path.join(root, 'dist/cli');

await rm(outdir, { recursive: true, force: true });
await build({
  absWorkingDir: root,
  entryPoints: ['main/cli/portwright.ts'],
  outdir,
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20.19',
  external: ['electron', 'node-pty', '@parcel/watcher'],
  // Bundled CommonJS libraries still call require() for Node's own modules.
  banner: {
    js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);",
  },
  logLevel: 'warning',
});
await chmod(path.join(outdir, 'portwright.js'), 0o755);
await buildApp();
