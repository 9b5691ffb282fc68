// cudaMalloc(&p, n)  ->  hipMalloc(&p, n)
import { DRIVER_NAME } from '../catalogue/headers';
import {
  DEVICE_WITHOUT_COUNTERPART,
  HIP_RENAMES,
  type HipName,
  hipFamilyOf,
  hipNameOf,
  isRuntimeWithoutCounterpart,
} from '../catalogue/hip';
import { isQualified, ownerOf } from '../cuda/ownership';
import { mayBeDeclaredName } from '../syntax/declarations';
import { mayNeedAdapting, portCall } from './calls';
import { type NameRule, Reach, type Site, type WordRules } from './port';

const IS_STATUS = /^cudaError|_(?:STATUS|ERROR)_|^CUFFT_/;
const INCLUDES_DRIVER = /[<"]cuda\.h[>"]/;
const INCLUDES_COMPLEX = /cuComplex\.h/;
const NEEDS_TEXTURES = /^hip(?:Create(?:Texture|Surface)Object|BindTexture\w*|TexObjectCreate)$/;
const LOADS_CODE = /^hip(?:ModuleLoad\w*|rtcCreateProgram)$/;

/**
 * Whether a name is CUDA's here. A project can declare one of the runtime's at file scope only as an overload, a
 * wrapper macro or a stand-in for builds without CUDA, and all those follow the rename.
 */
function isCudas({ index, out, region, at, word }: Site, isRuntime: boolean): boolean {
  // Names are met in order, so a local's declaration is met ahead of its uses.
  if (mayBeDeclaredName(region.tokens, at)) out.possibleLocals.add(word);
  if (!region.macro && !out.possibleLocals.has(word) && !index.names.has(word)) return !isQualified(region, at);
  if (ownerOf(index, region, at) === 'cuda') return true;
  if (!isRuntime || isQualified(region, at) || region.macro?.parameters?.includes(word)) return false;
  const isAtFileScope = index.names.get(word)?.every(({ scope }) => scope.length === 0) ?? false;
  return isAtFileScope && !region.localsAt(at).resolve(at);
}

function isCalled({ region, at }: Site): boolean {
  const isDeclared = region.functionAt(at)?.nameIndex === at || (!!region.macro && at === 0);
  return !isDeclared && region.tokens.at(at + 1) === '(';
}

function renameTo({ hip, family, isNewer }: HipName): NameRule {
  const [isAdapted, needsTextures, loadsCode] = [mayNeedAdapting(hip), NEEDS_TEXTURES.test(hip), LOADS_CODE.test(hip)];
  return (site) => {
    if (!isCudas(site, family === 'runtime')) return;
    if (family === 'driver' && !site.out.port.mentions(INCLUDES_DRIVER) && !DRIVER_NAME.test(site.word)) return;
    site.rename(portCall(site, hip, isAdapted && isCalled(site)));
    if (family === 'complex' && !site.out.port.mentions(INCLUDES_COMPLEX))
      site.out.need('hip/hip_complex.h', Reach.headers);
    if (isNewer) site.note('hip-newer', `HIP 5.2 lacks \`${hip}\`.`, hip);
    if (needsTextures) site.note('hip-texture', undefined, 'texture');
    if (loadsCode) site.note('hip-module');
  };
}

function lacksCounterpart(site: Site): void {
  const { index, region, at, word } = site;
  if (index.names.has(word) || ownerOf(index, region, at) !== 'cuda') return;
  if (site.next(-1) === 'case' && site.next() === ':' && IS_STATUS.test(word)) {
    return site.remove({ from: at - 1, to: at + 2 }, 'hip-error-code');
  }
  site.note('hip-no-counterpart', `HIP has no counterpart of \`${word}\`.`);
}

/** `cuda##name` and `cublas##type##gemm`: what the pieces make is not known, so the prefix decides. */
function pastedPrefix(site: Site): void {
  if (site.next() !== '##' || site.next(-1) === '##' || site.region.macro?.parameters?.includes(site.word)) return;
  if (site.region.functionAt(site.at)?.nameIndex !== site.at + 2) {
    site.rename(site.word.replace(/^cu(?:da)?/, 'hip').replace(/^CU(?=[A-Z]+_)/, 'HIP'));
  }
}

const OWN_OVERLAP = /deviceOverlap(?<=[\w,][\s*&]+deviceOverlap|,deviceOverlap)\s*[;,={(:[]/;

/** HIP 5.2 lacks this property. It and its stand-in are 1 on every GPU that HIP runs on. */
const portOverlap: NameRule = (site) => {
  if (/^(?:\.|->)$/.test(site.next(-1)) && !site.out.port.mentions(OWN_OVERLAP)) site.rename('concurrentKernels');
};

export const PROPERTY_RULES: WordRules = [[/^deviceOverlap$/, portOverlap]];

export const MAY_BE_API_NAME = /^(?:cu|CU|nv|NV|make_|__|[a-z]+4_\d\da$)/;

export function apiNameRule(word: string): NameRule | undefined {
  if (!MAY_BE_API_NAME.test(word)) return undefined;
  const row = HIP_RENAMES.find((one) => one[0].test(word));
  if (row) {
    return (site) => {
      if (!isCudas(site, false)) return;
      site.rename(word.replace(row[0], row[1]));
      if (row[2]) site.out.need(row[2], Reach.headers);
    };
  }
  const name = hipNameOf(word);
  if (name) return renameTo(name);
  const family = hipFamilyOf(word);
  const isLibrarys = family !== undefined && !/^(?:runtime|driver|complex)$/.test(family);
  const isCuda =
    isRuntimeWithoutCounterpart(word) ||
    (isLibrarys && !/^curand[a-z]/.test(word)) ||
    DRIVER_NAME.test(word) ||
    DEVICE_WITHOUT_COUNTERPART.test(word) ||
    /^nvtx[A-Z]/.test(word);
  const mayBePasted = /^(?:cuda(?:[A-Z]\w*)?|cu(?:blas|fft|sparse|solver)\w*|CU(?:BLAS|FFT|RAND|SPARSE|SOLVER)_\w*)$/;
  if (!mayBePasted.test(word)) return isCuda ? lacksCounterpart : undefined;
  return (site) => (site.next() === '##' ? pastedPrefix(site) : isCuda && lacksCounterpart(site));
}
