// Device code cannot recurse in SYCL.
import { CUDA_NAMES } from '../../catalogue';
import type { DeviceBody } from '../../cuda/device-code';
import { isQualified } from '../../cuda/ownership';
import { NONE } from '../../syntax/tokens';
import type { PortContext } from '../context';
import type { FilePort } from '../file-port';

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
    if (tokens.at(at) === name && tokens.at(at + 1) === '(' && !isQualified(region, at) && tokens.at(at - 1) !== '::')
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
