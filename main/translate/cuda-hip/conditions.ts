import { CORE_HEADER_GUARDS, VENDOR_LIBRARIES } from '../catalogue/headers';
import { HIP_GUARDS } from '../catalogue/hip';
import type { SourceFile } from '../cuda/source-file';
import { type Directive, includedName } from '../syntax/c-lexer';
import { deadBranches, type MacroValues } from '../syntax/conditions';
import type { Span } from '../syntax/tokens';

/** The macros by which a project finds out that hipcc is compiling it. */
export const OWN_HIP_MACRO = /^__(?:HIP(?:CC|_PLATFORM_\w+|_DEVICE_COMPILE)?|HCC|AMDGCN|AMDGPU|gfx\w+|GFX\d+)__$/;

/** What CUDA's macros become, and the values that resources/hip/platform.hpp gives them on AMD GPUs. */
export const VERSION_MACROS: Readonly<Record<string, [string, number]>> = {
  __proto__: null as never,
  CUDA_VERSION: ['PW_CUDA_VERSION', 12000],
  CUDART_VERSION: ['PW_CUDA_VERSION', 12000],
  __CUDACC_VER_MAJOR__: ['PW_CUDA_MAJOR', 12],
  __CUDACC_VER_MINOR__: ['PW_CUDA_MINOR', 0],
};
const DEVICE_ARCH = 800;

/** CUDA's macros, each with the one of HIP's that says the same. */
export const COUNTERPART_MACROS: ReadonlyMap<string, string> = new Map([
  ['__CUDACC__', '__HIPCC__'],
  ['__NVCC__', '__HIPCC__'],
  ...[...CORE_HEADER_GUARDS, '__cuda_cuda_h__'].map((name) => [name, 'HIP_INCLUDE_HIP_HIP_RUNTIME_API_H'] as const),
  ...Object.entries(HIP_GUARDS),
]);

/** The host and device passes of a port on an AMD GPU, in terms of the original's macros. */
export function hipPasses(includes: (header: RegExp) => boolean): MacroValues[] {
  const unused = new Map<string, null | undefined>();
  const guardValue = (name: string): null | undefined => {
    if (!unused.has(name)) {
      const library = VENDOR_LIBRARIES.find(({ guards }) => guards.includes(name));
      unused.set(name, library && !includes(library.header) ? null : undefined);
    }
    return unused.get(name);
  };
  return [null, DEVICE_ARCH].map((arch) => (name) => {
    if (name === '__CUDA_ARCH__') return arch;
    if (OWN_HIP_MACRO.test(name) || /^(?:_WIN(?:32|64)|__CUDACC_RTC__)$/.test(name)) return null;
    return VERSION_MACROS[name]?.[1] ?? guardValue(name);
  });
}

/** The text that only a HIP compiler would have read. It is HIP already, so no rule touches it. */
export function ownHipBranches({ source }: SourceFile): Span[] {
  const testsHip = ({ name, tokens }: Directive): boolean =>
    name.includes('if') && tokens.words.some((word) => OWN_HIP_MACRO.test(word));
  if (!source.directives.some(testsHip)) return [];
  const always = new Set(deadBranches(source, [() => undefined]).map(({ from }) => from));
  return deadBranches(source, [(name) => (OWN_HIP_MACRO.test(name) ? null : undefined)]).filter(
    ({ from }) => !always.has(from),
  );
}

/** Whether a file includes HIP's headers whatever the build says. An include guard is no condition. */
export function isWrittenInHip({ source, path }: SourceFile): boolean {
  const [first, second] = source.directives;
  const isGuarded = first?.name === 'ifndef' && second?.name === 'define' && first.tokens.at(0) === second.tokens.at(0);
  let depth = isGuarded ? -1 : 0;
  for (const directive of source.directives) {
    depth += Number(directive.name.startsWith('if')) - Number(directive.name === 'endif');
    if (depth <= 0 && includedName(directive)?.startsWith('hip/')) return !/\bcuda[A-Z]/.test(source.text);
  }
  return /\.hip$/i.test(path);
}
