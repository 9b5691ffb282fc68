import { UsageError } from '../errors';
import { readState, writeState } from './files';
import type { Port } from './types';

export const RULES_NAME = 'rules.json';

export function checkRules(renames: Record<string, string>): Record<string, string> {
  for (const [name, replacement] of Object.entries(renames)) {
    if (!/^[A-Za-z_]\w*$/.test(name) || typeof replacement !== 'string' || /[\r\n]/.test(replacement)) {
      throw new UsageError(`The project rule for "${name}" is not valid. A rule maps one name to text on one line.`);
    }
  }
  return renames;
}

/** The names that the user maps for the whole project. They take effect when it is next ported. */
export function readProjectRules({ directory }: Pick<Port, 'directory'>): Record<string, string> {
  return checkRules(readState<{ renames?: Record<string, string> }>(directory, RULES_NAME)?.renames ?? {});
}

export function writeProjectRules({ directory }: Port, renames: Record<string, string>): void {
  writeState(directory, RULES_NAME, { renames: checkRules(renames) });
}
