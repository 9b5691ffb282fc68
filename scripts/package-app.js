// Packages the built app into release/. With no argument it makes every target of electron-builder.yml; `dir` makes
// only the unpacked app, which needs no download.
import fs from 'node:fs';
import path from 'node:path';
import { build, Platform } from 'electron-builder';
import { electronRuntime } from './electron-runtime.js';

const root = path.resolve(import.meta.dirname, '..');
if (fs.lstatSync(path.join(root, 'node_modules')).isSymbolicLink()) {
  console.error('node_modules is a link, through which electron-builder misses dependencies. Run `npm ci` here.');
  process.exit(1);
}

const targets = process.argv.slice(2);
const { dist, version } = electronRuntime();

await build({
  projectDir: root,
  targets: Platform.LINUX.createTarget(targets.length > 0 ? targets : undefined),
  config: { electronDist: dist, electronVersion: version },
});
