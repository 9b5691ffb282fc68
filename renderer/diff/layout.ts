// Which lines of a diff are shown, and which line of one side faces which of the other. Lines count from 0.
import type { Hunk, LineRange } from '../../main/port/types';
// eslint-disable-next-line @typescript-eslint/no-restricted-imports -- a pure function, bundled into the page
import { countBelow } from '../../main/translate/syntax/spans';

export type Side = 'original' | 'current';
export type Stretch = Record<Side, LineRange>;
export interface Fold extends Stretch {
  /** How many hunks of plain renames it hides. */
  renames: number;
}

const CONTEXT_LINES = 3;
const SHORTEST_FOLD = 4;

export const opposite = (side: Side): Side => (side === 'original' ? 'current' : 'original');
export const lengthOf = ({ from, to }: LineRange): number => to - from;
export const withContext = ({ from, to }: LineRange): LineRange => ({
  from: from - CONTEXT_LINES,
  to: to + CONTEXT_LINES,
});

/** The index of the first stretch that ends after a line. */
export function firstAfter(stretches: readonly Stretch[], side: Side, line: number): number {
  return countBelow(stretches.length, (at) => stretches[at][side].to <= line);
}

export function stretchAt<One extends Stretch>(stretches: readonly One[], side: Side, line: number): One | undefined {
  const found = stretches[firstAfter(stretches, side, line)];
  return found && found[side].from <= line ? found : undefined;
}

/** The hunk that holds a line, or else one that has no lines on this side and lies just above it. */
export function hunkAt(hunks: readonly Hunk[], side: Side, line: number): Hunk | undefined {
  const above = hunks[firstAfter(hunks, side, line) - 1];
  return stretchAt(hunks, side, line) ?? (above?.[side].from === line ? above : undefined);
}

/** What has become of a hunk after an edit, which may have changed its id but not the generated lines that it covers. */
export function successorOf({ id, generated }: Hunk, hunks: readonly Hunk[]): Hunk | undefined {
  const covers = ({ from, to }: LineRange): boolean => from <= generated.from && generated.to <= to;
  const isSame = ({ from, to }: LineRange): boolean => from === generated.from && to === generated.to;
  return (
    hunks.find((hunk) => hunk.id === id) ??
    hunks.find((hunk) => isSame(hunk.generated)) ??
    hunks.find((hunk) => covers(hunk.generated))
  );
}

/** The line across from one. Where a hunk is shorter on the other side, that is the hunk's last line there. */
export function facingLine(hunks: readonly Stretch[], side: Side, line: number): number {
  const index = firstAfter(hunks, side, line);
  const [inside, above] = [hunks[index], hunks[index - 1]];
  if (inside && inside[side].from <= line) {
    const { from, to } = inside[opposite(side)];
    return Math.max(from, Math.min(from + line - inside[side].from, to - 1));
  }
  return above ? line - above[side].to + above[opposite(side)].to : line;
}

/** Folds what is far from every shown hunk and outside `kept`, which is in the original's lines. */
export function foldsOf(
  hunks: readonly Hunk[],
  originalLines: number,
  kept: readonly LineRange[],
  isHidden: (hunk: Hunk) => boolean,
): Fold[] {
  const shown = [...hunks.filter((hunk) => !isHidden(hunk)).map((hunk) => withContext(hunk.original)), ...kept];
  shown.sort((a, b) => a.from - b.from).push({ from: originalLines, to: originalLines });
  const folds: Fold[] = [];
  let from = 0;
  for (const range of shown) {
    const to = Math.min(range.from, originalLines);
    if (to - from >= SHORTEST_FOLD) {
      const start = facingLine(hunks, 'original', from);
      const renames = firstAfter(hunks, 'original', to - 1) - firstAfter(hunks, 'original', from);
      folds.push({
        original: { from, to },
        current: { from: start, to: start + to - from },
        renames: renames + Number(stretchAt(hunks, 'original', to - 1) !== undefined),
      });
    }
    from = Math.max(from, range.to);
  }
  return folds;
}

/** The parts of a hunk that no fold hides. Only hunks with as many lines on both sides are ever folded. */
export function unfoldedParts(hunk: Stretch, folds: readonly Fold[]): Stretch[] {
  const parts: Stretch[] = [];
  let rest = hunk;
  for (let index = firstAfter(folds, 'original', hunk.original.from); index < folds.length; index++) {
    const { original, current } = folds[index];
    if (original.from >= hunk.original.to) break;
    if (original.from > rest.original.from) {
      parts.push({
        original: { from: rest.original.from, to: original.from },
        current: { from: rest.current.from, to: current.from },
      });
    }
    if (original.to >= hunk.original.to) return parts;
    rest = {
      original: { from: original.to, to: hunk.original.to },
      current: { from: current.to, to: hunk.current.to },
    };
  }
  return [...parts, rest];
}
