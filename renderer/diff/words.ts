import { diffArrays } from 'diff';
import type { Side } from './layout';

export type Span = [from: number, to: number];

/** Past these, two texts have too little in common for marks to help, and the search would be felt. */
const LONGEST_TEXT = 6000;
const MOST_EDITS = 200;
const MOST_REMEMBERED = 2000;

const remembered = new Map<string, Record<Side, Span[]>>();
const wordsOf = (text: string): string[] => text.match(/\w+|\n|[^\S\n]+|::|[^]/gu) ?? [];

function compare(texts: Record<Side, string>): Record<Side, Span[]> {
  const spans: Record<Side, Span[]> = { original: [], current: [] };
  const reached = { original: 0, current: 0 };
  const parts = diffArrays(wordsOf(texts.original), wordsOf(texts.current), { maxEditLength: MOST_EDITS });
  for (const { added, removed, value } of parts ?? []) {
    const { length } = value.join('');
    if (added || removed) {
      const side = added ? 'current' : 'original';
      const [from, last] = [reached[side], spans[side].at(-1)];
      // A lone space or bracket between two changes is a coincidence, and would only chop the mark up.
      if (last && /^\W{0,2}$/.test(texts[side].slice(last[1], from))) last[1] = from + length;
      else spans[side].push([from, from + length]);
    }
    if (!added) reached.original += length;
    if (!removed) reached.current += length;
  }
  return spans;
}

/** The words that differ between two short texts, as offsets into each. */
export function changedWords(texts: Record<Side, string>, side: Side): Span[] {
  const { original, current } = texts;
  if (!original || !current || original.length + current.length > LONGEST_TEXT) return [];
  const key = `${original}\0${current}`;
  if (remembered.size > MOST_REMEMBERED) remembered.clear();
  if (!remembered.has(key)) remembered.set(key, compare(texts));
  return remembered.get(key)![side];
}
