import type { Installer } from '../installer';
import { fromConda } from './conda';

const PACKAGES = ['pytorch-cpu', 'numpy'];

export const python: Installer = {
  name: 'python',
  what: 'Python with PyTorch for the CPU, from conda-forge. It checks a port, and does not use a GPU',
  size: 'about 1.6 GB on disk',
  licence: "BSD 3-Clause, Python's licence, and Intel's Simplified Software License for oneMKL",
  ...fromConda('python', PACKAGES),
};
