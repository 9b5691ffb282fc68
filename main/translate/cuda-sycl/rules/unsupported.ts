// Constructs that SYCL refuses or cannot promise stay as they were, with a note.
import { Space } from '../../cuda/project-index';
import type { SourceFile } from '../../cuda/source-file';
import { groupSyncedAt } from '../divergence/barriers';
import type { Site, TokenRule } from '../file-port';
import { enclosingCall } from './calls';

/** `grid.sync()`, `this_grid().sync()` and `sync(grid)`. */
export const noteGridBarrier: TokenRule = (site) => {
  if (groupSyncedAt(site) === 'grid') site.port.note('sycl-grid-barrier', site.region, site.at);
};

export const noteVirtual: TokenRule = ({ port, region, at }) => {
  const outline = region.functionAt(at);
  const { index } = port.context;
  if (!outline || !(index.spaceOf(region, outline) & Space.device)) return;
  // A pure function of a class that nothing derives from only keeps a template from being used unspecialised.
  const isBase = ({ code: { tokens } }: SourceFile): boolean =>
    tokens
      .placesOf(outline.scope.at(-1) ?? '')
      .some((use) => /^(?:public|protected|private|virtual|::?|,)$/.test(tokens.at(use - 1)));
  if (region.tokens.at(outline.to - 2) !== '0' || index.files.some(isBase)) port.note('sycl-virtual', region, at);
};

/** `while (arrived < blocks);`, at a volatile device variable. */
export function noteBusyWait({ port, region, at }: Site): void {
  const { tokens } = region;
  const loop = enclosingCall(region, at);
  if (!loop || tokens.at(loop.callee) !== 'while') return;
  const body = tokens.skip(loop.callee + 1);
  if (tokens.at(body) === ';' || tokens.at(body) + tokens.at(body + 1) === '{}')
    port.note('sycl-spin-lock', region, at);
}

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
