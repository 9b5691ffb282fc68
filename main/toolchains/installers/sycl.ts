import { WorkError } from '../../errors';
import type { Installer } from '../installer';
import { fromConda } from './conda';

// The compiler's package has no OpenMP header or runtime, which the host side of many programs uses.
const PACKAGES = ['dpcpp_linux-64=2025.3.2', 'intel-opencl-rt=2025.3.2', 'llvm-openmp'];
const source = fromConda('sycl', PACKAGES);

export const sycl: Installer = {
  name: 'sycl',
  what: "Intel's SYCL compiler (icpx 2025.3.2) and its CPU runtime, from conda-forge",
  size: '3.4 GB on disk',
  licence: "Intel's End User License Agreement for Developer Tools (free of charge, not open source)",
  ...source,
  async install(context) {
    if (process.platform !== 'linux' || process.arch !== 'x64') {
      throw new WorkError('icpx is packaged for x86-64 Linux only. Use WSL, or a host that has a SYCL compiler.');
    }
    await source.install(context);
  },
};
