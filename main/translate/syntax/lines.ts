import { countBelow } from './spans';

/** A UTF-8 byte-order mark, as it reads in Latin-1. */
const BYTE_ORDER_MARK = '\xef\xbb\xbf';

/** Where the text proper begins: nothing may be inserted ahead of a byte-order mark. */
export function textStart(text: string): number {
  return text.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK.length : 0;
}

/** The line end that inserted lines should use. */
export function lineEndOf(text: string): string {
  return text[text.indexOf('\n') - 1] === '\r' ? '\r\n' : '\n';
}

export function lineStart(text: string, offset: number): number {
  return Math.max(offset === 0 ? 0 : text.lastIndexOf('\n', offset - 1) + 1, textStart(text));
}

/** Where the line after the one that holds `offset` starts. */
export function lineEndAfter(text: string, offset: number): number {
  return text.indexOf('\n', offset) + 1 || text.length;
}

/** Keeps `indentAt` quick in a file that is one long line. */
const LONGEST_INDENTED_LINE = 2000;

/** The white space that opens the line holding `offset`. */
export function indentAt(text: string, offset: number): string {
  const nearby = Math.max(0, offset - LONGEST_INDENTED_LINE);
  const start = nearby + lineStart(text.slice(nearby, offset), offset - nearby);
  let end = start;
  while (text[end] === ' ' || text[end] === '\t') end++;
  return text.slice(start, end);
}

/** Maps offsets to lines, counted from 1. The table is built on first use, since most files get no note. */
export function lineFinder(text: string): (offset: number) => number {
  const starts: number[] = [];
  return (offset) => {
    if (starts.length === 0) {
      starts.push(0);
      for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) starts.push(at + 1);
    }
    return countBelow(starts.length, (at) => starts[at] <= offset);
  };
}
