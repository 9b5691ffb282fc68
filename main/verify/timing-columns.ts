import { afterTimingWord, namesTiming } from './timings';
import { isNumber, type Token } from './tokens';
import { asLabel } from './vocabulary';

const CELL_PATTERNS = [/[^,;|\t]+/g, /\S+(?: \S+)*/g, /\S+(?: [([]\S+)?/g];

/** Follows a table from its heading, and marks the cells of its timing columns. */
export class TimingColumns {
  private layouts: { cell: RegExp; timing: boolean[] }[] = [];

  mark(line: string, tokens: Token[]): void {
    if (!/[\p{L}\d]/u.test(line)) return;
    const cellsOf = (cell: RegExp): RegExpExecArray[] =>
      [...line.matchAll(cell)].filter(([text]) => /[^\s|]/.test(text));
    if (tokens.every(({ kind }) => kind === 'word')) {
      // A sentence that happens to have as many words as the next line has numbers is no heading.
      const isHeading =
        !/[.:!]\s*$|\b(?:the|of|for|with|and|is)\b/.test(line) && afterTimingWord(asLabel(line)) !== undefined;
      this.layouts = (isHeading ? CELL_PATTERNS : [])
        .map((cell) => ({ cell, timing: cellsOf(cell).map(([text]) => namesTiming(asLabel(text.trim()))) }))
        .filter(({ timing }) => timing.length > 1);
      return;
    }
    const layout = this.layouts.find(({ cell, timing }) => cellsOf(cell).length === timing.length);
    if (!layout) {
      this.layouts = [];
      return;
    }
    let next = 0;
    for (const [column, { 0: text, index }] of cellsOf(layout.cell).entries()) {
      const isTiming = layout.timing[column] && !/[:=]/.test(text);
      for (; next < tokens.length && tokens[next].at < index + text.length; next++) {
        if (isTiming && isNumber(tokens[next])) tokens[next].kind = 'timing';
      }
    }
  }
}
