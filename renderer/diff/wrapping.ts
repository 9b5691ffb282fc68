// Where lines wrap. The browser may break them at any letter, and is kept from doing so inside the words named here,
// so that a line's height is known without measuring it.
import type { Span } from './words';

export const TAB_SIZE = 4;
/** A longer word is cut, as moving it would leave too much of a row empty. */
const LONGEST_MOVED = 24;

export interface Wrapping {
  rows: number;
  /** The starts of words that go to the next row whole, each up to the letter that no longer fits. */
  moved: Span[];
}

const ONE_ROW: Wrapping = { rows: 1, moved: [] };

export function wrappingOf(text: string, columns: number): Wrapping {
  if (text.length <= columns && !text.includes('\t')) return ONE_ROW;
  const wrapping: Wrapping = { rows: 1, moved: [] };
  let [column, word] = [0, 0];
  for (let at = 0; at < text.length; at++) {
    const width = text[at] === '\t' ? TAB_SIZE - (column % TAB_SIZE) : 1;
    if (column + width > columns) {
      const carried = at - word < Math.min(LONGEST_MOVED, column) ? at - word : 0;
      if (carried > 0) wrapping.moved.push([word, at + 1]);
      wrapping.rows++;
      column = carried;
    }
    column += width;
    if (' \t([,'.includes(text[at])) word = at + 1;
  }
  return wrapping;
}
