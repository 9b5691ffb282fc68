import type { Installer } from '../installer';
import { hasDebianPackages, installDebian } from './packages';

const PACKAGES = ['hipcc', 'libamdhip64-dev', 'rocm-device-libs', 'g++', 'make', 'cmake'];

export const hip: Installer = {
  name: 'hip',
  what: "The HIP compiler (hipcc) and runtime for AMD GPUs, from the system's Debian or Ubuntu packages",
  size: 'about 700 MB on disk',
  licence: 'MIT and Apache 2.0 with LLVM exceptions',
  destination: () => '/usr',
  installed: () => hasDebianPackages(PACKAGES),
  install: (context) => installDebian(PACKAGES, context),
};
