// #ifdef __CUDA_ARCH__       ->  #ifdef __SYCL_DEVICE_ONLY__
// #if __CUDA_ARCH__ >= 600   ->  #if PW_DEVICE_LEVEL >= 600
// #include "kernels.cu"      ->  #include "kernels.cpp"
import { posix } from 'node:path';
import { CORE_HEADER_GUARDS, VENDOR_LIBRARIES } from '../../catalogue';
import { type Directive, includedName } from '../../syntax/c-lexer';
import type { MacroValues } from '../../syntax/conditions';
import { lineStart } from '../../syntax/lines';
import type { FilePort, TokenRule } from '../file-port';
import { isPortedLibrary, LIBRARY_GUARDS } from '../libraries/ported';

/** The CUDA release and compute capability whose branches a port takes. */
export const API_LEVEL = 12080;
export const DEVICE_LEVEL = 800;

interface Counterpart {
  text: string;
  /** Undefined if that depends on the file. */
  value?: number | null;
}

const API: Counterpart = { text: 'PW_API_LEVEL', value: API_LEVEL };
const MACROS = new Map<string, Counterpart>([
  ['__CUDA_ARCH__', { text: 'PW_DEVICE_LEVEL' }],
  ['__CUDACC__', { text: 'PW_KERNEL_SOURCE' }],
  // Branches for a SYCL build that the project already has were off in the original, and stay off.
  ...['SYCL_LANGUAGE_VERSION', 'CL_SYCL_LANGUAGE_VERSION', '__SYCL_DEVICE_ONLY__'].map(
    (name) => [name, { text: 'PW_NEVER_DEFINED', value: null }] as const,
  ),
  ['__NVCC__', { text: 'PW_KERNEL_SOURCE' }],
  ['__CUDACC_VER_MAJOR__', { text: 'PW_API_MAJOR', value: Math.floor(API_LEVEL / 1000) }],
  ['__CUDACC_VER_MINOR__', { text: 'PW_API_MINOR', value: (API_LEVEL % 1000) / 10 }],
  ...['CUDA_VERSION', 'CUDART_VERSION', '__CUDA_API_VERSION'].map((name) => [name, API] as const),
  ...[...CORE_HEADER_GUARDS].map((name) => [name, { text: 'PW_API_LEVEL' }] as const),
]);
const NEVER_DEFINED = /^(__HIP(CC|_\w+)?__|__CUDACC_RTC__|__INTELLISENSE__|CUDA_DRIVER_API|__cuda_cuda_h__)$/;

/** The macros of the host pass and the device pass. A library's guards are undefined unless some file includes it. */
export function compilerPasses(includes: (header: RegExp) => boolean): MacroValues[] {
  const absent = new Set(VENDOR_LIBRARIES.filter(({ header }) => !includes(header)).flatMap(({ guards }) => guards));
  return [null, DEVICE_LEVEL].map((level) => (name) => {
    if (name === '__CUDA_ARCH__') return level;
    return absent.has(name) || NEVER_DEFINED.test(name) ? null : MACROS.get(name)?.value;
  });
}

function counterpartOf(port: FilePort, name: string, isTestOnly: boolean): string | undefined {
  if (Object.hasOwn(LIBRARY_GUARDS, name)) return LIBRARY_GUARDS[name];
  const text = MACROS.get(name)?.text;
  if (text === 'PW_NEVER_DEFINED') return port.context.index.cudaFiles.has(port.file) ? text : undefined;
  if (text === 'PW_KERNEL_SOURCE') port.topics.add('kernel_source');
  if (name === '__CUDA_ARCH__' && isTestOnly) return '__SYCL_DEVICE_ONLY__';
  // A guard asks whether the file has the runtime, so the test must not bring it in.
  if (text && text !== 'PW_KERNEL_SOURCE' && !CORE_HEADER_GUARDS.has(name)) port.topics.add('errors');
  return text;
}

export const MACRO_RULES: Record<string, TokenRule> = Object.fromEntries(
  [...MACROS.keys()].map(
    (name) =>
      [
        name,
        ({ port, region, at }) => port.rename(region, at, counterpartOf(port, name, false) ?? name, 'sycl.condition'),
      ] as [string, TokenRule],
  ),
);

function translateCondition(port: FilePort, { name, tokens }: Directive): void {
  tokens.words.forEach((word, at) => {
    const text = counterpartOf(
      port,
      word,
      name.endsWith('def') || tokens.at(at - 1) === 'defined' || tokens.at(at - 2) === 'defined',
    );
    if (text) port.edits.replace(tokens.start(at), tokens.end(at), text, 'sycl.condition');
  });
}

export function removeDirective(port: FilePort, { start, end }: Directive, rule: 'sycl.include' | 'sycl.pragma'): void {
  const { text } = port.file.source;
  const first = lineStart(text, start);
  const isAlone = text.slice(first, start).trim() === '';
  port.edits.replace(isAlone ? first : start, isAlone ? text.indexOf('\n', end) + 1 || end : end, '', rule);
}

function translateInclude(port: FilePort, directive: Directive, name: string): void {
  const { project } = port.context;
  const target = project.resolveInclude(port.file.path, name)[0];
  const library =
    target === undefined && !isPortedLibrary(name) && VENDOR_LIBRARIES.find(({ header }) => header.test(name));
  if (library)
    port.noteOnce(
      'sycl-library',
      directive.start,
      `${library.title} is not ported. Its counterpart is ${library.sycl}.`,
    );
  if (target === undefined || project.outputPath(target) === target) return;
  const end = directive.tokens.end(0) - 1;
  port.edits.replace(
    end - posix.basename(name).length,
    end,
    posix.basename(project.outputPath(target)),
    'sycl.include',
  );
}

function translatePragma(port: FilePort, directive: Directive, following: Directive | undefined): void {
  const { tokens, position } = directive;
  const next = port.file.source.code.at(position);
  const isRepeated = following?.position === position && following.tokens.at(0) === 'unroll';
  const isMisplaced =
    tokens.at(0) === 'unroll' &&
    ((!/^(for|while|do)$/.test(next) && !port.context.index.names.get(next)?.some(({ kind }) => kind === 'macro')) ||
      isRepeated);
  if (port.context.index.cudaFiles.has(port.file) && (isMisplaced || /^(nv_|hd_warning|diag_)/.test(tokens.at(0))))
    removeDirective(port, directive, 'sycl.pragma');
}

export function translateDirectives(port: FilePort): void {
  const { directives } = port.file.source;
  for (const [at, directive] of directives.entries()) {
    const included = includedName(directive);
    if (included !== undefined) translateInclude(port, directive, included);
    else if (/^(el)?if/.test(directive.name)) translateCondition(port, directive);
    else if (directive.name === 'pragma') translatePragma(port, directive, directives[at + 1]);
  }
}
