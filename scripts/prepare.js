// npm's `prepare`: builds the package before it is packed or installed from git.
import fs from 'node:fs';
import path from 'node:path';
import { root, step } from './steps.js';

/** Puts back the half-installed package that npm moved aside for a link to the clone, which is about to be deleted. */
function undoLink() {
  const modules = path.join(process.env.npm_config_global_prefix, 'lib/node_modules');
  const place = path.join(modules, 'portwright');
  if (!fs.lstatSync(place).isSymbolicLink()) return;
  fs.unlinkSync(place);
  const movedAside = fs.readdirSync(modules).find((name) => name.startsWith('.portwright-'));
  if (movedAside) fs.renameSync(path.join(modules, movedAside), place);
  else fs.mkdirSync(place);
}

// For `npm install --global GIT_URL`, npm hands --global on to the install that should fetch the clone's build tools.
const isGlobalFromGit = process.env.npm_config_global === 'true' && path.basename(root).startsWith('git-clone');
if (isGlobalFromGit && !fs.existsSync(path.join(root, 'node_modules/esbuild'))) {
  undoLink();
  step('npm', 'ci', '--global=false', '--prefix', root, '--include=dev', '--ignore-scripts', '--no-audit');
}
await import('./build.js');
