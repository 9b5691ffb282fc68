// cudaMemcpyToSymbol(table, p, n)  ->  hipMemcpyToSymbol(HIP_SYMBOL(table), p, n)
// cudaStreamWaitEvent(s, e)        ->  hipStreamWaitEvent(s, e, 0)
import type { Span } from '../syntax/tokens';
import { Reach, type Site } from './port';

/** What HIP needs of the argument at a position: a symbol's address, or a cast that CUDA's templates made. */
const ARGUMENTS: [RegExp, number, string][] = [
  [/^hipMemcpyToSymbol/, 0, 'symbol'],
  [/^hip(?:MemcpyFromSymbol|GetSymbol)/, 1, 'symbol'],
  [/^hipGraphAddMemcpyNodeToSymbol$/, 4, 'symbol'],
  [/^hipGraphAddMemcpyNodeFromSymbol$/, 5, 'symbol'],
  [/^hip(?:FuncSet\w+|LaunchKernel)$/, 0, 'const void *'],
  [/^hipFuncGetAttributes$/, 1, 'const void *'],
  [/^hip(?:Malloc(?:Pitch|Async|FromPoolAsync)|HostGetDevicePointer)$/, 0, 'void **'],
];
/** The driver's device pointers are integers on NVIDIA GPUs. */
const DRIVER_ARGUMENTS: typeof ARGUMENTS = [
  [/^hipMalloc/, 0, 'void **'],
  [/^hipFree/, 0, 'void *'],
];

/** By the number of arguments given: those that CUDA supplies by default, and the call that takes them all. */
const OVERLOADS: Record<string, [added: string, name?: string]> = {
  'hipStreamWaitEvent 2': [', 0'],
  'hipEventCreate 2': ['', 'hipEventCreateWithFlags'],
  'hipGraphInstantiate 2': [', 0', 'hipGraphInstantiateWithFlags'],
  'hipGraphInstantiate 3': ['', 'hipGraphInstantiateWithFlags'],
  'hipGraphInstantiateWithFlags 2': [', 0'],
  'hipMallocAsync 4': ['', 'hipMallocFromPoolAsync'],
  'hipMalloc3DArray 3': [', 0'],
  'hipMallocArray 3': [', 0'],
  'hipMallocMipmappedArray 4': [', 0'],
  'hipLaunchKernel 4': [', 0, 0'],
  'hipLaunchKernel 5': [', 0'],
  'hipLaunchCooperativeKernel 4': [', 0, 0'],
  'hipLaunchCooperativeKernel 5': [', 0'],
  'hipMemcpyToSymbolAsync 3': [', 0, hipMemcpyHostToDevice'],
  'hipMemcpyFromSymbolAsync 3': [', 0, hipMemcpyDeviceToHost'],
  'hipMemPrefetchAsync 3': [', 0'],
  'hipStreamAttachMemAsync 2': [', 0, hipMemAttachSingle'],
  'hipStreamAttachMemAsync 3': [', hipMemAttachSingle'],
};

const ADAPTED = new RegExp(
  [...ARGUMENTS, ...DRIVER_ARGUMENTS]
    .map(([{ source }]) => source)
    .concat(Object.keys(OVERLOADS).map((key) => `^${key.split(' ')[0]}$`))
    .join('|'),
);

const READS_WARP_SIZE = /warpSize\b(?<=(?:\.|->)\s*warpSize)/;
const ASKS_WARP_SIZE = /DevAttrWarpSize|ATTRIBUTE_WARP_SIZE/;

function adapt(site: Site, argument: Span, wanted: string): void {
  const { tokens } = site.region;
  const first = tokens.at(argument.from);
  const isCast = first === '(' && tokens.skip(argument.from) < argument.to;
  if (/^(?:reinterpret|static)_cast$/.test(first) || tokens.isString(argument.from)) return;
  if (wanted === 'symbol') {
    // A pointer that a function was given is a symbol's address already.
    const local = site.region.localsAt(argument.from).resolve(argument.from);
    const isPointer = local && tokens.at(local.declarator.shape.from) !== '&';
    if (!isCast && first !== '&' && !isPointer) site.wrap(argument, 'HIP_SYMBOL(', ')', 'hip-arguments');
  } else if (!isCast || tokens.find('void', tokens.inside(argument.from)) < 0) {
    const isOperand = !tokens.slice(argument.from, argument.to).some((word) => /^[-+?]$/.test(word));
    site.wrap(argument, `(${wanted})${isOperand ? '' : '('}`, isOperand ? '' : ')', 'hip-arguments');
  }
}

/** Whether the arguments of one of HIP's functions ever need a look. */
export function mayNeedAdapting(hip: string): boolean {
  return hip === 'hipGraphExecUpdate' || ADAPTED.test(hip);
}

/** Adapts the arguments of a call to HIP's function `hip`, and returns the name to call. */
export function portCall(site: Site, hip: string, hasArguments: boolean): string {
  const { port } = site.out;
  const seesWarpSize =
    (hip === 'hipGetDeviceProperties' && port.mentions(READS_WARP_SIZE)) ||
    (hip === 'hipDeviceGetAttribute' && port.mentions(ASKS_WARP_SIZE));
  if (seesWarpSize && !site.index.names.has(site.word)) {
    site.out.need('runtime.hpp', Reach.plain);
    return hip === 'hipGetDeviceProperties' ? 'pw_get_device_properties' : 'pw_get_device_attribute';
  }
  if (!hasArguments) return hip;
  const { tokens } = site.region;
  const given = tokens.arguments(site.at + 1).filter(({ from, to }) => from < to);
  if (given.some(({ from }) => tokens.at(from) === '__VA_ARGS__')) return hip;
  const rows = (site.word.startsWith('cuda') ? ARGUMENTS : DRIVER_ARGUMENTS).filter((row) => row[0].test(hip));
  for (const [, position, wanted] of rows) if (given[position]) adapt(site, given[position], wanted);
  if (hip === 'hipGraphExecUpdate' && given.length === 3) {
    site.note('hip-no-counterpart', "HIP's `hipGraphExecUpdate` takes a node and a result, not a structure.");
  }
  const [added = '', name = hip] = OVERLOADS[`${hip} ${given.length}`] ?? [];
  if (added) site.wrap(given[given.length - 1], '', added, 'hip-arguments');
  return name;
}
