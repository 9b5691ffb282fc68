// cudaMemcpy(to, from, n, cudaMemcpyHostToDevice)  ->  pw::memcpy(to, from, n)
// float4 v = make_float4(...)                      ->  pw::float4 v = pw::make_float4(...)
import { CUDA_NAMES, type CudaName } from '../../catalogue';
import { ownerOf } from '../../cuda/ownership';
import type { Site, TokenRule } from '../file-port';
import { lacksLibrary } from '../libraries/headers';
import { translateForC } from './c-callers';
import { enclosingCall } from './calls';
import { isSpeltByMacro } from './pasted-names';

const DIRECTION = /^cudaMemcpy(?:(?:Host|Device)To(?:Host|Device)|Default)$/;
/** Names that ordinary programs use too, which are CUDA's only where nvcc compiles them. */
const ORDINARY_WORD = /^(?!cuda|__|make_cuda)/;
/** The C library has these on the host. */
const IN_C_LIBRARY = /^(sincos|exp10|ll?round|ll?rint|nearbyint|nan|[jy][01n])f?$/;
const CALLED_ONLY = new Set(['math', 'bessel', 'atomics', 'textures']);

function isCudaHere(site: Site, { name, topic }: CudaName): boolean {
  if (lacksLibrary(site, topic)) return false;
  if (!ORDINARY_WORD.test(name)) return true;
  const { port, region, at } = site;
  const isCalled = /^[(<]$/.test(region.tokens.at(at + 1));
  if (topic === 'half')
    return (
      (isCalled || !/^h2?[a-z]{3,}(2|10)?$/.test(name) || /^half2?$/.test(name)) &&
      port.context.seesInclude(region.file, /^cuda_(fp8|fp16|bf16)|^cublas|^mma\.h/)
    );
  if (CALLED_ONLY.has(topic) && !name.startsWith('CUDART_')) {
    const isAlias = region.macro && region.tokens.length === region.from + 1 && topic !== 'math';
    if (!isCalled && !isAlias && !(topic === 'atomics' && enclosingCall(region, at))) return false;
    if (IN_C_LIBRARY.test(name) && !port.context.device.contains(region, at)) return false;
    return port.context.index.cudaFiles.has(region.file);
  }
  return (
    port.context.index.cudaFiles.has(region.file) ||
    port.context.seesInclude(
      region.file,
      /^(cuda|vector_|builtin_types|driver_types|cu[A-Za-z]|math_constants|.*nvToolsExt)/,
    )
  );
}

function dropDirection({ port, region, at }: Site): boolean {
  const { tokens } = region;
  const call =
    DIRECTION.test(tokens.at(at)) &&
    tokens.at(at - 1) === ',' &&
    /^[),]$/.test(tokens.at(at + 1)) &&
    enclosingCall(region, at);
  if (!call || call.position !== 3 || !/^cudaMemcpy(Async)?$/.test(tokens.at(call.callee))) return false;
  const gap = tokens.source.slice(tokens.start(at - 1), tokens.start(at));
  if (/[/#\\]/.test(gap) || ownerOf(port.context.index, region, call.callee) !== 'cuda') return false;
  port.edits.replace(tokens.start(at - 1), tokens.end(at), '', 'sycl.copy-direction');
  return true;
}

/** Keeps a name unqualified beside the program's own overloads or macros, and brings the counterpart into scope. */
function keepUnqualified({ port, region, at }: Site, { sycl, topic }: CudaName, renames: boolean): void {
  const [, qualified, bare] = /^(\w+::(\w+))/.exec(sycl) ?? [];
  if (!renames && bare !== region.tokens.at(at)) return;
  port.topics.add(topic);
  port.usings.add(`using ${qualified};`);
  port.rename(region, at, sycl.slice(qualified.length - bare.length), 'sycl.overloads');
}

/** A definition of a name that CUDA itself defines is for other compilers, or for older GPUs. */
function translateUserName(site: Site, entry: CudaName): void {
  const { port, region, at } = site;
  const isUnqualifiedCall = region.tokens.at(at + 1) === '(' && !/^(\.|->|::)$/.test(region.tokens.at(at - 1));
  if (!isUnqualifiedCall || entry.topic !== 'math' || IN_C_LIBRARY.test(entry.name) || region.localsAt(at).resolve(at))
    return;
  if (
    port.context.index
      .visibleNames(entry.name, region.file)
      .some(({ kind, scope }) => kind !== 'macro' && scope.length === 0)
  )
    return;
  keepUnqualified(site, entry, false);
}

export const translateApiName: TokenRule = (site) => {
  const { port, region, at } = site;
  const { tokens } = region;
  const entry = CUDA_NAMES.get(tokens.at(at)) as CudaName;
  if (tokens.at(at - 1) === '##' || tokens.at(at + 1) === '##' || !isCudaHere(site, entry)) return;
  const owner = ownerOf(port.context.index, region, at);
  if (owner === 'user') return translateUserName(site, entry);
  // Beside the C library's own function, a `using` of the counterpart would clash.
  if (owner === 'shared' && IN_C_LIBRARY.test(entry.name)) return;
  if (owner === 'shared' || entry.name === 'min' || entry.name === 'max') return keepUnqualified(site, entry, true);
  if (port.context.cFiles.has(region.file) && translateForC(site, entry, region.file.includedBy.size > 0)) return;
  if (dropDirection(site)) return;
  port.topics.add(entry.topic);
  if (`pw::${entry.name}` === entry.sycl && isSpeltByMacro(site)) return keepUnqualified(site, entry, false);
  const isForwardDeclaration = tokens.at(at - 1) === 'struct' && tokens.at(at + 1) === ';';
  if (isForwardDeclaration) return port.remove(region, { from: at - 1, to: at + 2 }, 'sycl.rename');
  // The counterparts of some structs and enumerations are aliases, which cannot follow a class key.
  const from = at > region.from && /^(struct|enum|::)$/.test(tokens.at(at - 1)) ? at - 1 : at;
  port.replace(region, { from, to: at + 1 }, entry.sycl, 'sycl.rename');
  if (entry.name === 'cudaHostGetDevicePointer' && region.file.code.tokens.has('cudaHostRegister'))
    port.note('sycl-registered-memory', region, at);
  if (/^cuda(CreateTextureObject|BindTexture)/.test(entry.name))
    port.noteOnce('sycl-software-texture', tokens.start(at));
};

export const translateGroupsNamespace: TokenRule = ({ port, region, at }) => {
  if (region.tokens.at(at + 1) === '=') return;
  port.topics.add('groups');
  port.rename(region, at, 'pw::groups', 'sycl.rename');
};
