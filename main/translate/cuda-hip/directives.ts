// #include <cuda_runtime.h>    ->  #include <hip/hip_runtime.h>
// #if __CUDA_ARCH__ >= 700     ->  #if PW_DEVICE_ARCH >= 700
import { posix } from 'node:path';
import { CORE_HEADER, VENDOR_LIBRARIES } from '../catalogue/headers';
import { HIP_HEADERS, hipNameOf, ROCM_ALTERNATIVES } from '../catalogue/hip';
import { languageOf } from '../languages';
import { type Directive, includedName } from '../syntax/c-lexer';
import { isQualified } from '../cuda/ownership';
import { lineEndOf, lineStart } from '../syntax/lines';
import { COUNTERPART_MACROS, OWN_HIP_MACRO, VERSION_MACROS } from './conditions';
import { needsOwnGroups } from './libraries';
import { type FilePort, oneOf, Reach, type Site, type WordRules } from './port';
import { includeOperand, RUNTIME } from './support';

/** What a macro of CUDA's compiler or headers becomes. `isTested` is true after `defined` and `#ifdef`. */
function portedMacro(out: FilePort, name: string, isTested: boolean): string | undefined {
  if (/^__(?:CUDA_ARCH|CUDACC|NVCC)__$/.test(name)) out.testsCompiler = true;
  if (name === '__CUDA_ARCH__' && isTested) return '__HIP_DEVICE_COMPILE__';
  if (name === '__CUDA_ARCH__') {
    out.need('platform.hpp');
    return 'PW_DEVICE_ARCH';
  }
  if (VERSION_MACROS[name]) out.need('platform.hpp', name.startsWith('__') ? Reach.device : Reach.headers);
  return VERSION_MACROS[name]?.[0] ?? COUNTERPART_MACROS.get(name);
}

function portMacroInCode(site: Site): void {
  const isDefined = site.region.macro && site.at === 0;
  if (!isDefined && !isQualified(site.region, site.at))
    site.rename(portedMacro(site.out, site.word, false)!, 'hip-condition');
}

export const MACRO_RULES: WordRules = [
  [oneOf(['__CUDA_ARCH__', ...Object.keys(VERSION_MACROS), ...COUNTERPART_MACROS.keys()]), portMacroInCode],
];

function portCondition(out: FilePort, { name, tokens }: Directive): void {
  // `defined(__CUDACC__) || defined(__HIPCC__)` holds under either compiler, and is right as it stands.
  const testsBoth = tokens.words.some((word) => /^__(?:CUDACC|CUDA_ARCH|NVCC)__$/.test(word));
  const treatsAlike = testsBoth && tokens.words.includes('||') !== tokens.words.includes('!');
  tokens.words.forEach((word, at) => {
    const replace = (text: string | undefined, rule: string): void => {
      if (text) out.edits.replace(tokens.start(at), tokens.end(at), text, rule);
    };
    if (out.port.project.renames.has(word)) return replace(out.port.project.renames.get(word), 'project-rule');
    if (OWN_HIP_MACRO.test(word) && name !== 'undef') {
      if (treatsAlike || !out.isCuda) return void (out.testsCompiler ||= treatsAlike);
      out.note('hip-own-branch', tokens.start(at), undefined, 'own branch');
      return replace('PW_OWN_HIP', 'hip-condition');
    }
    const isTested = name.endsWith('def') || tokens.at(at - (tokens.at(at - 1) === '(' ? 2 : 1)) === 'defined';
    if (name !== 'undef') replace(portedMacro(out, word, isTested), 'hip-condition');
    if (hipNameOf(word)?.family === 'runtime') replace(hipNameOf(word)!.hip, 'hip-name');
  });
}

function counterpartHeader(out: FilePort, name: string): string | undefined {
  if (name.startsWith('cooperative_groups') && needsOwnGroups(out.port)) return 'groups.hpp';
  const row = HIP_HEADERS.find(([pattern]) => pattern.test(name));
  if (row) return row[1].endsWith('.hpp') && !row[1].includes('/') ? row[1] : name.replace(...row);
  if (!CORE_HEADER.test(name)) return undefined;
  return languageOf(out.file.path) === 'c' ? 'hip/hip_runtime_api.h' : RUNTIME;
}

/** `nearby` holds the headers that the same run of unconditional lines has included. */
function portOutsideInclude(out: FilePort, directive: Directive, name: string, nearby: Set<string>): void {
  const { tokens, start, end } = directive;
  const { text } = out.file.source;
  const header = counterpartHeader(out, name);
  if (!header) {
    const library = VENDOR_LIBRARIES.find((one) => one.header.test(name));
    const instead = library && ROCM_ALTERNATIVES[library.title];
    const nearest = instead ? ` The nearest is ${instead}.` : '';
    if (library) out.note('hip-library', start, `\`${name}\` (${library.title}) has no counterpart.${nearest}`);
    return;
  }
  if (!out.file.isDead(start) && !out.provides.has(header)) out.provides.set(header, end);
  if (header.startsWith('hiprand/')) out.note('hip-random', start, undefined, 'random');
  if (header === name) return;
  if (nearby.has(header) && end === tokens.end(0) && lineStart(text, start) === start) {
    return out.edits.replace(start, Math.min(text.length, end + lineEndOf(text).length), '', 'hip-include');
  }
  nearby.add(header);
  // Without it, hipBLAS 2 has complex and data types of its own, which HIP's do not convert to.
  if (header.startsWith('hipblas/')) out.edits.insert(start, `#define HIPBLAS_V2${lineEndOf(text)}`, 'hip-include');
  out.edits.replace(tokens.start(0), tokens.end(0), includeOperand(out, header), 'hip-include');
}

/** `#include "kernels.cu"` follows the file to its new name. */
function portOwnInclude(out: FilePort, { tokens }: Directive, name: string): void {
  const { project } = out.port;
  const [path] = /\.cu$/i.test(name) ? project.resolveInclude(out.file.path, name) : [];
  if (path === undefined) return;
  const extension = posix.basename(project.outputPath(path)).slice(posix.basename(path).length - 'cu'.length);
  out.edits.replace(tokens.end(0) - 'cu"'.length, tokens.end(0) - 1, extension, 'hip-include');
}

export function portDirectives(out: FilePort, isOwnHip: (offset: number) => boolean): void {
  const outside = new Set(out.file.outsideIncludes.map(({ directive }) => directive));
  const nearby = new Set<string>();
  for (const directive of out.file.source.directives) {
    const name = includedName(directive);
    const isCondition = /^(?:if|el|endif)/.test(directive.name);
    if (isCondition) nearby.clear();
    if (directive.tokens.length === 0 || isOwnHip(directive.start)) continue;
    if (isCondition || directive.name === 'undef') portCondition(out, directive);
    else if (name !== undefined && outside.has(directive)) portOutsideInclude(out, directive, name, nearby);
    else if (name !== undefined) portOwnInclude(out, directive, name);
  }
}
