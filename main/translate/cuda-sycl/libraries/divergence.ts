// if (i < n) sum = BlockReduce(storage).Sum(v[i]);   Every work-item must make such a call, as it holds barriers.
import type { DeviceBody } from '../../cuda/device-code';
import type { Statement } from '../../syntax/statements';
import type { FilePort } from '../file-port';

const COLLECTIVE =
  /^(?:Sum|Reduce|(?:In|Ex)clusive(?:Sum|Scan)|Sort\w*|\w+To(?:Blocked|(?:Warp)?Striped)|Flag(?:Heads|Tails)|Subtract(?:Left|Right))$/;

/** Stops the build at each call of a block primitive that is under a condition, or after a return, which differs within the group. */
export function noteDivergentCollectives(port: FilePort, { region, owner }: DeviceBody): void {
  if (!owner || !(port.topics.has('group_algorithms') || port.topics.has('group_items'))) return;
  const { tokens } = region;
  const uniformity = port.context.uniformityOf(region, owner);
  let hasLeft = false;
  const visit = (statement: Statement, isPartial: boolean): void => {
    for (const child of statement.children) visit(child, isPartial || uniformity.varies(statement.head));
    if (statement.kind !== 'simple') return;
    const words = tokens.slice(statement.from, statement.to);
    const call = words.findIndex((word, at) => words[at - 1] === '.' && COLLECTIVE.test(word));
    const isForWarp = /warp/i.test(words.slice(0, call).join(' '));
    if (call > 0 && !isForWarp && (isPartial || hasLeft))
      port.stopBuild('sycl-partial-collective', region, statement.from + call);
    hasLeft ||= isPartial && words[0] === 'return';
  };
  for (const statement of region.localsOf(owner).statements) visit(statement, false);
}
