import type { Installer } from '../installer';
import { fromDebian } from './debian';

// GCC builds the OpenACC original that a port is compared with.
const PACKAGES = [
  'clang-22',
  'clang-tools-22',
  'flang-22',
  'libomp-22-dev',
  'liboffload-22-dev',
  'llvm-22',
  'g++',
  'gfortran',
  'make',
  'cmake',
];

export const openmp: Installer = {
  name: 'openmp',
  what: "Clang and Flang 22 with LLVM's OpenMP offload runtime, and GCC for OpenACC originals, from the system's Debian or Ubuntu packages",
  size: 'about 1.8 GB on disk',
  licence: 'Apache 2.0 with LLVM exceptions, and GPL 3 with the runtime exception',
  ...fromDebian(PACKAGES),
};
