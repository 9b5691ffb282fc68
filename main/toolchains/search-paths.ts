import type { Environment } from '../jobs/host';

/** The variables that list folders to search, separated by colons. */
export const SEARCH_PATH = /(PATH|^LD_PRELOAD|^OCL_ICD_FILENAMES)$/;

export function entriesOf(list: string | undefined): string[] {
  return list?.split(':').filter(Boolean) ?? [];
}

/** The variable, with `folders` ahead of what it holds in `env`. */
export function ahead(env: Environment, name: string, ...folders: string[]): Environment {
  return { [name]: [...new Set([...folders, ...entriesOf(env[name])])].join(':') };
}
