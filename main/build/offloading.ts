import { forFiles } from '../jobs/files';
import { shell } from '../jobs/shell-text';
import type { BuildJob } from './builder';
import type { Plan } from './plan';

const DIRECTIVE = /\bomp[ \t]+target\b/i;
/** What the code of GCC and of Clang calls for a target construct, and the routines that deal with devices. */
const DEVICE_CALLS = '__tgt_target|GOMP_target|omp_target_|omp_[gs]et_default_device|omp_get_num_devices';

/** Whether the build of a port to OpenMP has left out all its device code, so that it would run on the host unnoticed. */
export async function offloadsNothing(job: BuildJob, { project, choice }: Plan, programs: string[]): Promise<boolean> {
  const isKnown = project.isPort && project.model === 'openmp' && /^(?:gcc|clang)$/.test(choice.toolchain.family.id);
  if (!isKnown || programs.length === 0) return false;
  if (![...project.code].some(([file, text]) => !file.startsWith('portwright/') && DIRECTIVE.test(text))) return false;
  const libraries = job.record.products.filter((file) => /\.so(?:\.\d+)*$/.test(file));
  const search = shell('pattern=$1; shift; grep -alE "$pattern" "$@"; true', DEVICE_CALLS);
  return (await forFiles(job.host, job.root, search, [...programs, ...libraries])) === '';
}
