#!/usr/bin/env node
// Runs the bundled program from bytecode that the build made. V8 compiles the source if another version made it.
import fs from 'node:fs';
import { Script } from 'node:vm';

const filename = `${__dirname}/program.js`;
const cachedData = fs.readFileSync(`${__dirname}/program.bytecode`);
new Script(fs.readFileSync(filename, 'latin1'), { filename, cachedData }).runInThisContext()(require, filename);
