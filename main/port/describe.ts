import { ENGINE_NOTES, ENGINE_RULES } from '../engines/rules';
import { loadTarget } from '../translate';
import { BUILD_NOTES, BUILD_RULES } from '../translate/build-files/rules';
import type { NoteKind, Rule, Target } from '../translate/types';
import { PORT_NOTES, PORT_RULES } from './notes';

export interface TargetDescription {
  rules: Record<string, Rule>;
  notes: Record<string, NoteKind>;
}

/** Every rule and kind of note that a port to the target may show. */
export async function describeTarget(target: Target): Promise<TargetDescription> {
  const { rules, notes } = await loadTarget(target);
  return {
    rules: { ...PORT_RULES, ...BUILD_RULES, ...ENGINE_RULES, ...rules },
    notes: { ...PORT_NOTES, ...BUILD_NOTES, ...ENGINE_NOTES, ...notes },
  };
}
