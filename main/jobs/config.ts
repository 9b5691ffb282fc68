import { type Config, configSchema } from './config-schema';
import { configPath } from './folders';
import { readJsonFile, writeJsonFile } from './json-file';

export const readConfig = (): Promise<Config> => readJsonFile(configPath('config.json'), configSchema);
export const writeConfig = (config: Config): Promise<void> =>
  writeJsonFile(configPath('config.json'), configSchema, config);
