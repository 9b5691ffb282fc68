import fs from 'node:fs';
import { expect, test } from 'vitest';
import { configSchema } from '../../main/jobs/config-schema';
import { writeJsonFile } from '../../main/jobs/json-file';
import { folderWith } from '../support/jobs';

test('a full disk is reported with the file, which stays as it was', async () => {
  const folder = folderWith({ 'config.json': 'before' });
  fs.symlinkSync('/dev/full', `${folder}/config.json.${process.pid}`);
  await expect(writeJsonFile(`${folder}/config.json`, configSchema, { version: 1 })).rejects.toThrow(
    /config\.json was not written.*no space left/,
  );
  expect(fs.readdirSync(folder)).toEqual(['config.json']);
  expect(fs.readFileSync(`${folder}/config.json`, 'utf8')).toBe('before');
});
