import type { Plan } from '../build/plan';
import { readRecord } from '../port/records';
import { languageOf } from '../translate/languages';

/**
 * An OpenACC project's own build files usually call NVIDIA's compilers, or leave OpenACC switched off. For GCC, the
 * original is therefore built by the port's build files, with `-fopenacc` in the place of the OpenMP flags.
 */
export async function withOpenAccOn(plan: Plan, port: string): Promise<Plan> {
  const { project, choice, settings } = plan;
  const { toolchain } = choice;
  const isOwnBuild = project.manifest && project.system !== 'generated' && !settings.command;
  if (!isOwnBuild || project.model !== 'openacc' || toolchain.family.id !== 'gcc') return plan;
  const ported = Object.entries(project.manifest!.files).filter(
    ([file, { hunks }]) => hunks && /make/.test(languageOf(file) ?? ''),
  );
  const replaced = new Map(ported.map(([file]) => [file, readRecord(port, file).generated]));
  const { variables } = await toolchain.family.recipe(toolchain, choice);
  return {
    ...plan,
    project: { ...project, replaced, code: new Map([...project.code, ...replaced]) },
    settings: { ...settings, defines: { ...variables, ...settings.defines } },
  };
}
