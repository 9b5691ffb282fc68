import { DEVICE_NAMES } from './device';
import { MATHS_LIBRARY_NAMES } from './maths-libraries';
import { RUNTIME_NAMES } from './runtime';
import type { CudaName } from './types';

export * from './headers';
export type { CudaName } from './types';

/** The names of CUDA's runtime, device library and maths libraries that have a counterpart in SYCL. */
export const CUDA_NAMES: ReadonlyMap<string, CudaName> = new Map(
  [...RUNTIME_NAMES, ...DEVICE_NAMES, ...MATHS_LIBRARY_NAMES].map((entry) => [entry.name, entry]),
);
