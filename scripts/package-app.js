// Packages the built app into release/. With no argument it makes every target of electron-builder.yml; `dir` makes
// only the unpacked app, which needs no download.
import path from 'node:path';
import { build, Platform } from 'electron-builder';
import { electronRuntime } from './electron-runtime.js';

const targets = process.argv.slice(2);
const { dist, version } = electronRuntime();

await build({
  projectDir: path.resolve(import.meta.dirname, '..'),
  targets: Platform.LINUX.createTarget(targets.length > 0 ? targets : undefined),
  config: { electronDist: dist, electronVersion: version },
});
