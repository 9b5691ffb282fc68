#!/usr/bin/env node
// Runs the bundled program from bytecode that the build made. V8 compiles the source if another version made it.
import fs from 'node:fs';
import v8 from 'node:v8';
import { Script } from 'node:vm';

const filename = `${__dirname}/program.js`;
const cachedData = fs.readFileSync(`${__dirname}/program.bytecode`);
const program = new Script(fs.readFileSync(filename, 'latin1'), { filename, cachedData });
// A command is too short for V8's usual optimising to repay its time. Set any earlier, a flag would void the bytecode.
v8.setFlagsFromString('--no-turbo-inlining');
// Measured on Node 20, where cheaper optimising that starts sooner pays. Later versions complain of some of these.
if (process.version.startsWith('v20.')) {
  v8.setFlagsFromString('--interrupt-budget=150000 --semi-space-growth-factor=16 --no-turbo-inline-array-builtins');
  v8.setFlagsFromString('--no-turbo-loop-peeling --no-turbo-escape --no-turbo-load-elimination');
}
program.runInThisContext()(require, filename);
