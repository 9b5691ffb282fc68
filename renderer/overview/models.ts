import type { Scan, ScannedModel } from '../../main/scan/types';
import type { Target } from '../../main/translate/types';

export const MODEL_NAMES: Record<ScannedModel, string> = {
  cuda: 'CUDA',
  'cuda-fortran': 'CUDA Fortran',
  hip: 'HIP',
  sycl: 'SYCL',
  openacc: 'OpenACC',
  openmp: 'OpenMP',
  'openmp-offload': 'OpenMP offload',
  kokkos: 'Kokkos',
  opencl: 'OpenCL',
  pytorch: 'PyTorch',
  tensorflow: 'TensorFlow',
};

export const PORTED_FROM: Record<Target, ScannedModel[]> = {
  sycl: ['cuda'],
  hip: ['cuda'],
  openmp: ['openacc', 'openmp'],
  xpu: ['pytorch', 'tensorflow'],
};

/** What a port to this target would translate in the scanned code, if anything. */
export const sourceModel = (scan: Scan, target: Target): ScannedModel | undefined =>
  PORTED_FROM[target].find((model) => scan.models[model]);
