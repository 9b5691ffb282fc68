import type { Finished } from '../jobs/execute';
import type { Listing } from '../jobs/files';
import type { Environment, Host } from '../jobs/host';
import type { Recipe } from '../toolchains/family';
import type { Project } from './project';
import type { BuildRecord } from './workspace';

/** One build, as a build system sees it. */
export interface BuildJob {
  project: Project;
  /** The host's files, outside any container. */
  host: Host;
  /** The workspace, on that host. */
  root: string;
  /** Names the toolchain and architecture. */
  label: string;
  recipe: Recipe;
  env: Environment;
  target?: string;
  defines: Record<string, string>;
  /** Options for the project's `configure`. */
  configure: string[];
  /** Source and build files that differ from the last build's. */
  changed: string[];
  /** One of them is dated before that build, as after moving a backup into place, so Make would miss it. */
  backdated: boolean;
  /** The workspace before this build. */
  before: Listing;
  /** The last build's record; a build system keeps its own part up to date. */
  record: BuildRecord;
  /** The commands whose output is the build's. `run` adds its own. */
  finished: Finished[];
  /** Runs a command in the toolchain's environment, in the user's sight or out of it. */
  run(argv: string[], cwd: string): Promise<Finished>;
  ask(argv: string[], cwd: string): Promise<Finished>;
}

export interface Built {
  ok: boolean;
  /** Programs outside the project's own tree, below the root. */
  programs: string[];
  /** Text that names the files that the build compiles, besides its own output. */
  plan(): Promise<string>;
  /** Where the project's tests are run from. */
  testFolder: string;
  /** What a first attempt said that still holds. */
  earlierOutput?: string;
  /** Another path to the workspace, if the build went by one. */
  buildRoot?: string;
}

/** How many compilers may run at once: a login node is shared, and each takes a gigabyte or so. */
export async function parallelism(job: BuildJob): Promise<number> {
  const asked = parseInt(job.env.CMAKE_BUILD_PARALLEL_LEVEL);
  if (asked > 0) return asked;
  // nproc would answer with OMP_NUM_THREADS.
  const cores = Number((await job.ask(['env', '-u', 'OMP_NUM_THREADS', 'nproc'], job.root)).stdout);
  return Math.min(cores || 1, job.host.queue ? 8 : 16);
}

/** The recipe's flags for one language. C has no SYCL. */
export function flagsFor({ flags }: Recipe, language: string): string[] {
  return flags.filter((flag) => language !== 'C' || !flag.startsWith('-fsycl'));
}
