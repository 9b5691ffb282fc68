import { ask } from '../jobs/execute';
import { shell } from '../jobs/shell-text';
import type { Toolchain } from './family';

export interface CudaTools {
  prefix: string;
  version: string;
  /** Where conda keeps the toolkit's headers, which Clang does not find by itself. */
  targetFolder?: string;
}

const SEARCH = `{ echo "$CUDA_PATH"; echo "$CUDA_HOME"; echo "$PATH" | tr : '\\n' | sed 's,/bin/*$,,'; ls -1dvr /usr/local/cuda* /opt/cuda*; cat ~/.conda/environments.txt; } |
while IFS= read -r prefix; do
  [ -n "$prefix" ] && [ -x "$prefix/bin/ptxas" ] || continue
  version=$("$prefix/bin/ptxas" --version | sed -n 's/.*release \\([0-9.]*\\).*/\\1/p')
  echo "$version $([ -f "$prefix/include/cuda.h" ] || ls "$prefix/targets" | head -n 1) $prefix"
done`;

/** The CUDA toolkits within a toolchain's reach: those that CUDA_PATH, CUDA_HOME and PATH name come first, and conda's last. */
export async function findCudaTools({ host, env }: Toolchain): Promise<CudaTools[]> {
  const text = (await ask(host, { argv: shell(SEARCH), env })).stdout.toString();
  return [...text.matchAll(/^([\d.]+) (\S*) (.+)$/gm)].map(([, version, target, prefix]) => ({
    prefix,
    version,
    targetFolder: target ? `${prefix}/targets/${target}` : undefined,
  }));
}

/** Older compilers pass `fatbinary` an option that CUDA 13 dropped. icpx counts by year, intel/llvm by its Clang. */
export function acceptsCuda({ version }: Toolchain, tools: CudaTools): boolean {
  const major = parseInt(version);
  return parseInt(tools.version) < 13 || major >= 2026 || (major >= 22 && major < 2000);
}

export const GET_CUDA_12 =
  'Install the CUDA 12 tools beside it (`micromamba create -p ~/cuda12 -c conda-forge cuda-version=12.8 ' +
  'cuda-nvcc-impl cuda-driver-dev cuda-profiler-api`). They are found there, or where CUDA_PATH says.';
