import { lineEndOf } from '../translate/syntax/lines';
import { diffLines, joinLines, overlaps, splitLines } from './line-diff';
import type { ConflictRegion } from './types';

const OPENING = '<<<<<<< your edit';
const DIVIDER = '=======';
const CLOSING = '>>>>>>> newly generated';

/** Joins parts of a file, of which only the last may lack its line end. */
export function joinParts(parts: string[], lineEnd: string): string {
  return parts
    .filter((part) => part !== '')
    .map((part, index, all) => (index < all.length - 1 && !part.endsWith('\n') ? part + lineEnd : part))
    .join('');
}

/** A three-way merge by lines. Where both sides changed the same lines, both versions stand between markers. */
export function mergeTexts(base: string, yours: string, generated: string): string {
  if (yours === base || yours === generated) return generated;
  if (generated === base) return yours;
  const [baseLines, yourLines, newLines] = [base, yours, generated].map(splitLines);
  const lineEnd = lineEndOf(yours);
  const parts: string[] = [];
  let reached = 0;
  for (const overlap of overlaps(diffLines(baseLines, yourLines), diffLines(baseLines, newLines))) {
    const [mine, theirs] = [joinLines(yourLines, overlap.left), joinLines(newLines, overlap.right)];
    parts.push(joinLines(baseLines, { from: reached, to: overlap.base.from }));
    if (overlap.fromLeft.length === 0) parts.push(theirs);
    else if (!overlap.hasRight || mine === theirs) parts.push(mine);
    else parts.push(OPENING, mine, DIVIDER, theirs, CLOSING + lineEnd);
    reached = overlap.base.to;
  }
  parts.push(joinLines(baseLines, { from: reached, to: baseLines.length }));
  return joinParts(parts, lineEnd);
}

/** The outermost conflicts that are still marked in a text. */
export function conflictRegions(text: string): ConflictRegion[] {
  if (!text.includes(OPENING)) return [];
  const lines = splitLines(text);
  const regions: ConflictRegion[] = [];
  let [depth, from, divider] = [0, 0, -1];
  lines.forEach((line, at) => {
    const marker = line.trimEnd();
    if (marker === OPENING && depth++ === 0) [from, divider] = [at, -1];
    else if (marker === DIVIDER && depth === 1 && divider < 0) divider = at;
    else if (marker === CLOSING && depth > 0 && --depth === 0 && divider >= 0) {
      const yours = joinLines(lines, { from: from + 1, to: divider });
      regions.push({ lines: { from, to: at + 1 }, yours, generated: joinLines(lines, { from: divider + 1, to: at }) });
    }
  });
  return regions;
}
