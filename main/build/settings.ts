import path from 'node:path';
import { readJsonFile, writeJsonFile } from '../jobs/json-file';
import { type Settings, settingsSchema } from './settings-schema';

const fileOf = (folder: string): string => path.join(folder, '.portwright/settings.json');

export const readSettings = (folder: string): Promise<Settings> => readJsonFile(fileOf(folder), settingsSchema);
export const writeSettings = (folder: string, settings: Settings): Promise<void> =>
  writeJsonFile(fileOf(folder), settingsSchema, settings);
