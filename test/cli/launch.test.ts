import fs from 'node:fs';
import { Script } from 'node:vm';
import { expect, test } from 'vitest';
import { version } from '../../package.json';
import { cli } from '../support/cli';
import { folderWith } from '../support/jobs';

test('V8 takes the bytecode of the build', () => {
  const cachedData = fs.readFileSync('dist/cli/program.bytecode');
  const script = new Script(fs.readFileSync('dist/cli/program.js', 'latin1'), { cachedData });
  expect(script.cachedDataRejected).toBe(false);
});

test('the program runs under a Node that did not make its bytecode', async () => {
  const folder = folderWith();
  fs.cpSync('dist/cli', folder, { recursive: true });
  const bytecode = fs.readFileSync(`${folder}/program.bytecode`);
  // The second word is the hash of V8's version.
  bytecode.writeUInt32LE(~bytecode.readUInt32LE(4) >>> 0, 4);
  fs.writeFileSync(`${folder}/program.bytecode`, bytecode);
  expect(await cli(['--version'], { program: `${folder}/portwright.js` })).toMatchObject({
    code: 0,
    stdout: `${version}\n`,
  });
});
