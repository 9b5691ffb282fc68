import { readFileSync } from 'node:fs';
import { putFirst } from '../devices/select';
import type { Device } from '../devices/types';
import { demand } from '../jobs/execute';
import { digest } from '../jobs/files';
import { cachePath } from '../jobs/folders';
import type { Environment } from '../jobs/host';
import { shell } from '../jobs/shell-text';
import { resourcePath } from '../resources';
import type { Recipe, Toolchain } from './family';

export type Compilers = Record<'C' | 'CXX' | 'Fortran', string>;

/** A suite's three compilers, which lie side by side and differ in one part of their names. */
export function suiteOf({ compiler }: Toolchain, cxx: string, c: string, fortran: string): Compilers {
  const at = compiler.lastIndexOf(cxx);
  const named = (name: string): string => compiler.slice(0, at) + name + compiler.slice(at + cxx.length);
  return { C: named(c), CXX: compiler, Fortran: named(fortran) };
}

/** `flags` switch the model on, and `targetFlags` choose the device. */
export function offloadRecipe(compilers: Compilers, flags: string[], targetFlags: string[]): Recipe {
  return {
    compilers,
    flags: [...flags, ...targetFlags],
    variables: {
      OFFLOAD_CC: compilers.C,
      OFFLOAD_CXX: compilers.CXX,
      OFFLOAD_FC: compilers.Fortran,
      OFFLOAD_FLAGS: flags.join(' '),
      OFFLOAD_TARGET_FLAGS: targetFlags.join(' '),
    },
  };
}

/** A run that would fall back to the host fails instead. */
export function offloadEnvironment(device: Device): Environment {
  return { ...putFirst(device), OMP_TARGET_OFFLOAD: 'MANDATORY' };
}

/** Compiles a C file of resources/openmp on the toolchain's host, once, and gives the object's path. */
export async function supportObject({ host, env }: Toolchain, compiler: string, name: string): Promise<string> {
  const text = readFileSync(resourcePath('openmp', `${name}.c`), 'latin1');
  const stem = `${host.copies ?? cachePath()}/offload/${name}-${digest([text, compiler]).slice(0, 12)}`;
  // Builds may run side by side, so the object appears in one step.
  const script = `[ -f "$1.o" ] || { mkdir -p "\${1%/*}" && printf %s "$3" | "$2" -O2 -fPIC -x c -c - -o "$1.$$" && mv "$1.$$" "$1.o"; }`;
  await demand(host, `compile ${name}.c`, { argv: shell(script, stem, compiler, text), env });
  return `${stem}.o`;
}
