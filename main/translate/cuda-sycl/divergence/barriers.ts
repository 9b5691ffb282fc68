import type { Region } from '../../cuda/source-file';
import type { FunctionOutline } from '../../syntax/outline';
import type { FilePort, Site } from '../file-port';

/** Which of the cooperative groups the `sync` at a site waits for, as far as its declaration tells. */
export function groupSyncedAt({ region, at }: Pick<Site, 'region' | 'at'>): 'grid' | 'block' | undefined {
  const { tokens } = region;
  if (tokens.at(at + 1) !== '(') return undefined;
  const isMember = tokens.at(at - 1) === '.';
  const group = isMember ? (tokens.at(at - 2) === ')' ? tokens.partner(at - 2) - 1 : at - 2) : at + 2;
  const declaration =
    region.localsAt(at).resolve(group)?.declaration ??
    (isMember ? { from: group, to: group + 1 } : tokens.inside(at + 1));
  const words = tokens.slice(declaration.from, declaration.to);
  if (words.some((word) => /^(tiled_partition|thread_block_tile|coalesced_\w+)$/.test(word))) return undefined;
  if (words.includes('grid_group') || words.includes('this_grid')) return 'grid';
  return words.includes('thread_block') || words.includes('this_thread_block') ? 'block' : undefined;
}

/** The tokens of a function that wait for the work-group, in order. */
export function barriersIn({ context }: FilePort, region: Region, owner: FunctionOutline): number[] {
  const { tokens } = region;
  const barriers: number[] = [];
  for (let at = owner.body; at < owner.to; at++) {
    const word = tokens.at(at);
    const isBarrier =
      word === 'sync'
        ? groupSyncedAt({ region, at }) === 'block'
        : context.barrierNames.has(word) && word !== owner.name && !region.localsAt(at).resolve(at);
    if (isBarrier && !region.isDead(at)) barriers.push(at);
  }
  return barriers;
}
