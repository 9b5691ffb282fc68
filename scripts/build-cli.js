// The command line is one CommonJS script with its bytecode, since loading and compiling modules would take longer
// than most commands do. A module in it is still evaluated only when a command imports it.
import fs from 'node:fs';
import path from 'node:path';
import v8 from 'node:v8';
import { Script } from 'node:vm';
import { build } from 'esbuild';

const root = path.resolve(import.meta.dirname, '..');
const place = (name) => path.join(root, 'dist/cli', name);

const SETTINGS = {
  absWorkingDir: root,
  bundle: true,
  format: 'cjs',
  platform: 'node',
  target: 'node20.19',
  logLevel: 'warning',
};

/** esbuild leaves comments and regular expressions unescaped. */
const asAscii = (code) =>
  code.replace(/[\x80-\uffff]/g, (one) => `\\u${one.charCodeAt(0).toString(16).padStart(4, '0')}`);

function bytecodeOf(file) {
  // V8 takes bytecode only under the flags that it was saved with, so the flag goes back before saving.
  v8.setFlagsFromString('--no-lazy');
  const script = new Script(fs.readFileSync(file, 'latin1'), { filename: file });
  v8.setFlagsFromString('--lazy');
  return script.createCachedData();
}

export async function buildCli() {
  fs.rmSync(place(''), { recursive: true, force: true });
  const { outputFiles } = await build({
    ...SETTINGS,
    entryPoints: ['main/cli/portwright.ts'],
    write: false,
    external: ['electron', 'node-pty', '@parcel/watcher'],
    supported: { 'dynamic-import': false },
    define: { 'import.meta.url': 'moduleUrl' },
    banner: {
      js: "(function (require, file) { 'use strict'; const moduleUrl = require('node:url').pathToFileURL(file).href;",
    },
    // V8 runs assignments in a constructor quicker than field definitions.
    tsconfigRaw: { compilerOptions: { useDefineForClassFields: false, verbatimModuleSyntax: true } },
    footer: { js: '})' },
  });
  await build({ ...SETTINGS, entryPoints: ['main/cli/launch.ts'], outfile: place('portwright.js') });
  fs.writeFileSync(place('program.js'), asAscii(outputFiles[0].text));
  fs.writeFileSync(place('program.bytecode'), bytecodeOf(place('program.js')));
  fs.writeFileSync(place('package.json'), '{ "type": "commonjs" }\n');
  fs.chmodSync(place('portwright.js'), 0o755);
}
