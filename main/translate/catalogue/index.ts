import { DEVICE_NAMES } from './device';
import { RUNTIME_NAMES } from './runtime';
import type { CudaName } from './types';

export * from './headers';
export type { CudaName } from './types';

/** The names of CUDA's runtime and device library that have a counterpart in SYCL. */
export const CUDA_NAMES: ReadonlyMap<string, CudaName> = new Map(
  [...RUNTIME_NAMES, ...DEVICE_NAMES].map((entry) => [entry.name, entry]),
);
