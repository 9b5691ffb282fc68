import { homedir } from 'node:os';
import path from 'node:path';

function userFolder(variable: string, fallback: string, parts: string[]): string {
  return path.join(process.env[variable] || path.join(homedir(), fallback), 'portwright', ...parts);
}

export const dataPath = (...parts: string[]): string => userFolder('XDG_DATA_HOME', '.local/share', parts);
export const configPath = (...parts: string[]): string => userFolder('XDG_CONFIG_HOME', '.config', parts);
export const cachePath = (...parts: string[]): string => userFolder('XDG_CACHE_HOME', '.cache', parts);
