import type { Profile } from '../jobs/config-schema';

/**
 * What a project is written in, as far as choosing a compiler goes. `plain` is C, C++ or Fortran for the CPU.
 * `xpu` is Python for Intel's GPUs, and `python` is any other.
 */
export type Model = 'sycl' | 'cuda' | 'hip' | 'openmp' | 'openacc' | 'plain' | 'xpu' | 'python';

/** A toolchain as pickers and `doctor` show it. */
export interface ToolchainInfo {
  id: string;
  /** `icpx 2025.3.2` */
  name: string;
  /** Where its environment comes from: `conda environment /x`, `PATH`. Empty for one that was not found. */
  origin: string;
  models: Model[];
  /** Such as the devices that each Python framework sees. */
  details: string[];
  /** The same as a profile of the user's config, which takes its place once saved. */
  profile: Profile;
  ready: boolean;
  /** The cause and the next step; null when ready. */
  problem: string | null;
  /** By device id: null where the pair works, or the reason why it cannot. */
  deviceProblems: Record<string, string | null>;
}
