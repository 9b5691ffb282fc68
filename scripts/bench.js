// `npm run bench -- [FOLDER]`: runs each test/bench/*-speed.js in turn. One that fails does not hide the later ones.
import fs from 'node:fs';
import path from 'node:path';
import { exitCodeOf, prepare, root } from './steps.js';

const folders = process.argv.slice(2).map((folder) => path.resolve(process.env.INIT_CWD ?? '.', folder));
const missing = folders.find((folder) => !fs.existsSync(folder));
if (missing) {
  console.error(`${missing} does not exist. Give a folder of GPU code, or nothing to use the test cases.`);
  process.exit(2);
}

prepare();
for (const name of fs.readdirSync(path.join(root, 'test/bench')).filter((file) => file.endsWith('-speed.js'))) {
  console.log(`\n== ${name} ==`);
  if (exitCodeOf(process.execPath, `test/bench/${name}`, ...folders) !== 0) process.exitCode = 1;
}
