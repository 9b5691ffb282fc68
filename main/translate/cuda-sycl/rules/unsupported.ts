// Constructs that SYCL refuses or cannot promise stay as they were, with a note.
import { Space } from '../../cuda/project-index';
import { groupSyncedAt } from '../divergence/barriers';
import type { Site, TokenRule } from '../file-port';
import { enclosingCall } from './calls';

/** `grid.sync()`, `this_grid().sync()` and `sync(grid)`. */
export const noteGridBarrier: TokenRule = (site) => {
  if (groupSyncedAt(site) === 'grid') site.port.note('sycl-grid-barrier', site.region, site.at);
};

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
