// Where lines wrap. The browser may break them at any letter, and is kept from doing so inside the words named here,
// so that a line's height is known without measuring it.
import type { Span } from './words';

export const TAB_SIZE = 4;
/** A longer word is cut, as moving it would leave too much of a row empty. */
const LONGEST_MOVED = 24;

export interface Wrapping {
  rows: number;
  /** The column at which every row but the first starts. */
  indent: number;
  /** The starts of words that go to the next row whole, each up to the letter that no longer fits. */
  moved: Span[];
}

const ONE_ROW: Wrapping = { rows: 1, indent: 0, moved: [] };

/** A little deeper than the line itself, so that the code keeps its shape. */
function hangingIndent(text: string, columns: number): number {
  const own = /^[ \t]*/.exec(text)![0].replaceAll('\t', ' '.repeat(TAB_SIZE)).length;
  return Math.min(own + TAB_SIZE, Math.floor(columns / 3));
}

export function wrappingOf(text: string, columns: number): Wrapping {
  if (text.length <= columns && !text.includes('\t')) return ONE_ROW;
  const indent = hangingIndent(text, columns);
  const wrapping: Wrapping = { rows: 1, indent, moved: [] };
  let [column, word] = [0, 0];
  for (let at = 0; at < text.length; at++) {
    const width = text[at] === '\t' ? TAB_SIZE - (column % TAB_SIZE) : 1;
    if (column + width > columns) {
      const carried = at - word < Math.min(LONGEST_MOVED, column - indent) ? at - word : 0;
      if (carried > 0) wrapping.moved.push([word, at + 1]);
      wrapping.rows++;
      column = indent + carried;
    }
    column += width;
    if (' \t([,'.includes(text[at])) word = at + 1;
  }
  return wrapping;
}
