import type { BuildTarget } from './build-files/types';
import type { NoteKind, Rule, Target, Translator } from './types';

export interface TargetInfo {
  translate: Translator;
  rules: Record<string, Rule>;
  notes: Record<string, NoteKind>;
  /** Absent for a language that is not compiled. */
  build?: BuildTarget;
}

export const TARGET_NAMES: Record<Target, { from: string; to: string }> = {
  sycl: { from: 'CUDA', to: 'SYCL' },
  hip: { from: 'CUDA', to: 'HIP' },
  openmp: { from: 'OpenACC', to: 'OpenMP' },
  xpu: { from: 'PyTorch', to: 'XPU' },
};

// Loaded on demand, so that a port pays for one translator's start-up.
const LOADERS: Record<Target, () => Promise<TargetInfo>> = {
  sycl: async () => {
    const [{ translateCudaToSycl, SYCL_RULES, SYCL_NOTES }, { SYCL_BUILD }] = await Promise.all([
      import('./cuda-sycl'),
      import('./build-files/sycl'),
    ]);
    return { translate: translateCudaToSycl, rules: SYCL_RULES, notes: SYCL_NOTES, build: SYCL_BUILD };
  },
  hip: async () => {
    const [{ translateCudaToHip, HIP_RULES, HIP_NOTES }, { HIP_BUILD }] = await Promise.all([
      import('./cuda-hip'),
      import('./build-files/hip'),
    ]);
    return { translate: translateCudaToHip, rules: HIP_RULES, notes: HIP_NOTES, build: HIP_BUILD };
  },
  openmp: async () => {
    const [{ translateToOpenMp, OPENMP_RULES, OPENMP_NOTES }, { OPENMP_BUILD }] = await Promise.all([
      import('./openmp'),
      import('./build-files/openmp'),
    ]);
    return { translate: translateToOpenMp, rules: OPENMP_RULES, notes: OPENMP_NOTES, build: OPENMP_BUILD };
  },
  xpu: async () => {
    const { translateToXpu, XPU_RULES, XPU_NOTES } = await import('./python-xpu');
    return { translate: translateToXpu, rules: XPU_RULES, notes: XPU_NOTES };
  },
};

export function loadTarget(target: Target): Promise<TargetInfo> {
  return LOADERS[target]();
}
