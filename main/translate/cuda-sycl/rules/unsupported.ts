// What SYCL cannot express stays as it was, with a blocker. None of it compiles, so no line need stop the build.
import { CUDA_NAMES, DRIVER_NAME, RUNTIME_NAME, VENDOR_LIBRARIES } from '../../catalogue';
import type { DeviceBody } from '../../cuda/device-code';
import { isQualified, ownerOf } from '../../cuda/ownership';
import { Space } from '../../cuda/project-index';
import { NONE } from '../../syntax/tokens';
import type { PortContext } from '../context';
import type { FilePort, Site, TokenRule } from '../file-port';
import { enclosingCall } from './calls';
import { isSpeltByMacro, translatePrefix } from './pasted-names';

const UNTRANSLATED_INTRINSIC =
  /^(__(nv_|cvta_|is(Global|Shared|Local|Constant)|cluster|f?maf?_r[zud]|h[a-z]{2,5}2?(_[a-z]+)?$)|tex(Cubemap|[123]D(Lod|Grad|gather)))/;
const RUNTIME_TYPE_OR_CONSTANT =
  /_t$|^cuda(Error|DevAttr|Mem(Pool|Alloc|Access|Range)|Launch|Graph|Ipc|Access|Stream|Array|Limit|Func|External)[A-Z]/;

/** Whether a name that the catalogue lacks may still be CUDA's. Cheap, since every word is asked. */
export function mayBeCuda(word: string): boolean {
  const first = word[0];
  return (
    word.length > 4 &&
    (first === '_'
      ? word[1] === '_'
      : first === 'c'
        ? word[1] === 'u'
        : first === 'C'
          ? word[1] === 'U'
          : word.startsWith('tex'))
  );
}

export const noteUnknownName: TokenRule = (site) => {
  const { port, region, at } = site;
  const { tokens } = region;
  const name = tokens.at(at);
  const isCalled = tokens.at(at + 1) === '(';
  const isDriver = DRIVER_NAME.test(name) && (isCalled || !name.startsWith('cu'));
  const isRuntime = RUNTIME_NAME.test(name) && (isCalled || RUNTIME_TYPE_OR_CONSTANT.test(name));
  const isIntrinsic = isCalled && UNTRANSLATED_INTRINSIC.test(name) && port.context.index.cudaFiles.has(region.file);
  if (!isDriver && !isRuntime && !isIntrinsic) return isSpeltByMacro(site) ? translatePrefix(site) : undefined;
  if (
    port.context.index.names.has(name) ||
    ownerOf(port.context.index, region, at) !== 'cuda' ||
    VENDOR_LIBRARIES.some(({ names }) => names.test(name))
  )
    return;
  if (tokens.at(at + 1) === '##' || tokens.at(at - 1) === '##') return;
  if (isDriver) port.noteOnce('sycl-driver-api', tokens.start(at));
  else if (name.startsWith('cudaLaunchCooperative'))
    port.note(
      'sycl-grid-barrier',
      region,
      at,
      'A cooperative launch exists for barriers across work-groups, which SYCL lacks.',
    );
  else port.noteOnce('sycl-unknown-api', tokens.start(at), `${name} has no built-in counterpart.`);
};

/** `grid.sync()`, `this_grid().sync()` and `sync(grid)`. */
export const noteGridBarrier: TokenRule = (site) => {
  if (groupSyncedAt(site) === 'grid') site.port.note('sycl-grid-barrier', site.region, site.at);
};

/** Which of the cooperative groups the `sync` at a site waits for, as far as its declaration tells. */
export function groupSyncedAt({ region, at }: Pick<Site, 'region' | 'at'>): 'grid' | 'block' | undefined {
  const { tokens } = region;
  if (tokens.at(at + 1) !== '(') return undefined;
  const isMember = tokens.at(at - 1) === '.';
  const group = isMember ? (tokens.at(at - 2) === ')' ? tokens.partner(at - 2) - 1 : at - 2) : at + 2;
  const declaration =
    region.localsAt(at).resolve(group)?.declaration ??
    (isMember ? { from: group, to: group + 1 } : tokens.inside(at + 1));
  const words = tokens.words.slice(declaration.from, declaration.to);
  if (words.some((word) => /^(tiled_partition|thread_block_tile|coalesced_\w+)$/.test(word))) return undefined;
  if (words.includes('grid_group') || words.includes('this_grid')) return 'grid';
  return words.includes('thread_block') || words.includes('this_thread_block') ? 'block' : undefined;
}

export const noteVirtual: TokenRule = ({ port, region, at }) => {
  const outline = region.functionAt(at);
  if (outline && port.context.index.spaceOf(region, outline) & Space.device) port.note('sycl-virtual', region, at);
};

/** `while (atomicCAS(&lock, 0, 1) != 0);` */
export const noteSpinLock = ({ port, region, at }: Site): void => {
  const { tokens } = region;
  const loop = enclosingCall(region, at);
  if (
    !loop ||
    tokens.at(loop.callee) !== 'while' ||
    !/^\w+$/.test(tokens.at(tokens.skip(at + 1) - 2)) ||
    !tokens.isNumber(tokens.skip(at + 1) - 2)
  )
    return;
  port.note('sycl-spin-lock', region, at);
};

/** Templates and overloads may call a namesake that is not themselves, so they are left to the compiler. */
function isPlainFunction({ index }: PortContext, { owner, name }: DeviceBody): boolean {
  return (
    !!owner &&
    !owner.templateParameters &&
    owner.scope.length === 0 &&
    index.functions.get(name)?.filter(({ outline }) => outline.body !== NONE).length === 1
  );
}

function callIn({ region, from, to }: DeviceBody, name: string): number {
  const { tokens } = region;
  for (let at = from; at < to; at++)
    if (
      tokens.words[at] === name &&
      tokens.at(at + 1) === '(' &&
      !isQualified(region, at) &&
      tokens.at(at - 1) !== '::'
    )
      return at;
  return NONE;
}

/** Cycles longer than this are left to the compiler, which refuses them too. */
const MOST_CALLERS = 64;

export function noteRecursion(port: FilePort, body: DeviceBody): void {
  const { context } = port;
  // A constexpr function mostly recurses at compile time, which is allowed.
  const isConstexpr =
    !!body.owner && body.region.tokens.find('constexpr', { from: body.owner.from, to: body.owner.nameIndex }) !== NONE;
  if (isConstexpr || !isPlainFunction(context, body) || CUDA_NAMES.has(body.name)) return;
  const callers = new Set([body]);
  for (const callee of callers) {
    for (const caller of context.device.bodiesMentioning(callee.name)) {
      const call = isPlainFunction(context, caller) ? callIn(caller, callee.name) : NONE;
      if (call === NONE) continue;
      if (caller === body) return port.note('sycl-recursion', body.region, call);
      if (callers.size < MOST_CALLERS) callers.add(caller);
    }
  }
}
