import { diffArrays } from 'diff';
import { countBelow } from '../translate/syntax/spans';
import type { LineRange } from './types';

/** `before` lines of one text stand where `after` lines of the other do. */
export interface LineChange {
  before: LineRange;
  after: LineRange;
}

/** Past this many differences, a stretch counts as rewritten; the search costs their square. */
const MOST_DIFFERENCES = 500;

/** Each line keeps its line end, so that joining them gives the text back. */
export function splitLines(text: string): string[] {
  const lines: string[] = [];
  for (let start = 0, end; start < text.length; start = end) {
    end = text.indexOf('\n', start) + 1 || text.length;
    lines.push(text.slice(start, end));
  }
  return lines;
}

export function joinLines(lines: readonly string[], { from, to }: LineRange): string {
  return lines.slice(from, to).join('');
}

/** Leaves out the lines that both sides begin and end with. */
export function narrow(a: readonly string[], b: readonly string[], change: LineChange): LineChange {
  const before = { ...change.before };
  const after = { ...change.after };
  const hasLines = (): boolean => before.from < before.to && after.from < after.to;
  for (; hasLines() && a[before.from] === b[after.from]; before.from++) after.from++;
  for (; hasLines() && a[before.to - 1] === b[after.to - 1]; before.to--) after.to--;
  return { before, after };
}

export function isEmpty({ before, after }: LineChange): boolean {
  return before.from === before.to && after.from === after.to;
}

/** Where each line is, in order; -1 for one that is there more than once. */
export function uniquePlaces(lines: readonly string[], { from, to }: LineRange): Map<string, number> {
  const places = new Map<string, number>();
  for (let at = from; at < to; at++) places.set(lines[at], places.has(lines[at]) ? -1 : at);
  return places;
}

/** The longest run, in order on both sides, of lines that each side has once. */
function anchors(a: readonly string[], b: readonly string[], { before, after }: LineChange): [number, number][] {
  const inB = uniquePlaces(b, after);
  type Link = { pair: [number, number]; previous?: Link };
  const ends: Link[] = [];
  for (const [line, at] of uniquePlaces(a, before)) {
    const other = inB.get(line) ?? -1;
    if (at < 0 || other < 0) continue;
    const length = countBelow(ends.length, (one) => ends[one].pair[1] < other);
    ends[length] = { pair: [at, other], previous: ends[length - 1] };
  }
  const run: [number, number][] = [];
  for (let link = ends.at(-1); link; link = link.previous) run.push(link.pair);
  return run.reverse();
}

function diffStretch(a: readonly string[], b: readonly string[], stretch: LineChange): LineChange[] {
  const { before, after } = stretch;
  if (before.from === before.to || after.from === after.to) return isEmpty(stretch) ? [] : [stretch];
  const parts = diffArrays(a.slice(before.from, before.to), b.slice(after.from, after.to), {
    maxEditLength: MOST_DIFFERENCES,
  });
  if (!parts) return [stretch];
  const changes: LineChange[] = [];
  let [inA, inB] = [before.from, after.from];
  let open: LineChange | undefined;
  for (const { added, removed, count } of parts) {
    if (!added && !removed) open = undefined;
    else if (!open) changes.push((open = { before: { from: inA, to: inA }, after: { from: inB, to: inB } }));
    if (!added) inA += count;
    if (!removed) inB += count;
    if (open) [open.before.to, open.after.to] = [inA, inB];
  }
  return changes;
}

/** Unique lines split the texts first, which keeps a long file with many changes quick. */
export function diffLines(a: readonly string[], b: readonly string[]): LineChange[] {
  const whole = narrow(a, b, { before: { from: 0, to: a.length }, after: { from: 0, to: b.length } });
  let [inA, inB] = [whole.before.from, whole.after.from];
  return [...anchors(a, b, whole), [whole.before.to, whole.after.to]].flatMap(([toA, toB]) => {
    const stretch = narrow(a, b, { before: { from: inA, to: toA }, after: { from: inB, to: toB } });
    [inA, inB] = [toA + 1, toB + 1];
    return diffStretch(a, b, stretch);
  });
}

/** Changes from one base that belong together, with the lines that they cover in the base and on each side. */
export interface Overlap<Left> {
  base: LineRange;
  left: LineRange;
  right: LineRange;
  fromLeft: Left[];
  hasRight: boolean;
}

/** Lines up two lists of changes to the same base. Changes that only touch stay apart, unless both add lines there. */
export function* overlaps<Left extends LineChange>(
  left: readonly Left[],
  right: readonly LineChange[],
): Generator<Overlap<Left>> {
  const all = [...left.map((change) => ({ change, side: 0 })), ...right.map((change) => ({ change, side: 1 }))];
  all.sort(({ change: a }, { change: b }) => a.before.from - b.before.from || a.before.to - b.before.to);
  const shifts = [0, 0];
  for (let next = 0; next < all.length;) {
    const base = { ...all[next].change.before };
    const starts = shifts.map((shift) => base.from + shift);
    const fromLeft: Left[] = [];
    let hasRight = false;
    const joins = ({ from, to }: LineRange): boolean => from < base.to || (to === base.from && to === base.to);
    do {
      const { change, side } = all[next++];
      base.to = Math.max(base.to, change.before.to);
      shifts[side] = change.after.to - change.before.to;
      if (side === 0) fromLeft.push(change as Left);
      else hasRight = true;
    } while (next < all.length && joins(all[next].change.before));
    const [leftRange, rightRange] = starts.map((from, side) => ({ from, to: base.to + shifts[side] }));
    yield { base, left: leftRange, right: rightRange, fromLeft, hasRight };
  }
}
