import { translateOpenAcc } from '../acc-omp';
import { OPENACC_NOTES } from '../acc-omp/notes';
import { OPENACC_RULES } from '../acc-omp/rules';
import { EditList } from '../edits';
import { OFFLOAD_NOTES, OFFLOAD_RULES } from '../omp-offload/rules';
import { offloadHostLoops } from '../omp-offload';
import type { Project, Translation } from '../types';
import { projectRuleEdits, renamedIn } from './renames';

export const OPENMP_RULES = { ...OPENACC_RULES, ...OFFLOAD_RULES };
export const OPENMP_NOTES = { ...OPENACC_NOTES, ...OFFLOAD_NOTES };

/** Translates OpenACC, and offloads the OpenMP loops of the programs that have no device code. */
export function translateToOpenMp(project: Project): Translation {
  const { texts, renames } = project;
  const { edits, added, notes } = translateOpenAcc(project);
  const offloaded = offloadHostLoops(project);
  for (const path of renames.size > 0 ? texts.keys() : offloaded.edits.keys()) {
    const list = new EditList();
    const own = renames.size > 0 ? projectRuleEdits(path, texts.get(path)!, renames) : [];
    const builtIn = [...(edits.get(path) ?? []), ...(offloaded.edits.get(path) ?? [])].map((edit) => ({
      ...edit,
      text: renamedIn(edit.text, renames),
    }));
    for (const { start, end, text, rule } of [...own, ...builtIn]) list.replace(start, end, text, rule);
    if (list.size > 0) edits.set(path, list.finish());
  }
  return { edits, added, notes: [...notes, ...offloaded.notes] };
}
