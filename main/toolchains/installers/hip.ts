import type { Installer } from '../installer';
import { fromDebian } from './debian';

const PACKAGES = ['hipcc', 'libamdhip64-dev', 'rocm-device-libs', 'g++', 'make', 'cmake'];

export const hip: Installer = {
  name: 'hip',
  what: "The HIP compiler (hipcc) and runtime for AMD GPUs, from the system's Debian or Ubuntu packages",
  size: 'about 700 MB on disk',
  licence: 'MIT and Apache 2.0 with LLVM exceptions',
  ...fromDebian(PACKAGES),
};
