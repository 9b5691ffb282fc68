import { AFTER, asLabel, OF_THE_CLOCK, OF_THE_MODEL, RESULT_WORD, TIMING_WORD, UNIT_IN_LABEL } from './vocabulary';

export interface Token {
  text: string;
  at: number;
  kind: 'word' | 'integer' | 'float' | 'timing';
}

// Hexadecimal numbers and versions are words. A full stop after digits ends a sentence, and makes no float.
const TOKEN =
  /(0[xX][\da-fA-F]+|\d+(?:\.\d+){2,})|((?:(?<![\w)])[-+])?(?:(?:\d+\.\d+|(?<![\w.])\.\d+)(?:[eEdD][-+]?\d+)?|\d+\.?[eEdD][-+]\d+))|((?:(?<![\w)])[-+])?\d+)|[\p{L}_][\p{L}\w]*|\S/gu;

export function tokenize(line: string): Token[] {
  const tokens: Token[] = [];
  for (const match of line.matchAll(TOKEN)) {
    tokens.push({ text: match[0], at: match.index, kind: match[2] ? 'float' : match[3] ? 'integer' : 'word' });
  }
  return tokens;
}

export const isNumber = ({ kind }: Token): boolean => kind === 'integer' || kind === 'float';

const LABEL_REACH = 120;

/** What follows the last word or unit of timing in a label; undefined if it has none. */
function afterTimingWord(label: string): string | undefined {
  const ends = [TIMING_WORD, UNIT_IN_LABEL].flatMap((sign) =>
    [...label.matchAll(sign)].map((match) => match.index + match[0].length),
  );
  return ends.length > 0 ? label.slice(Math.max(...ends)) : undefined;
}

const isModelTime = (label: string): boolean => OF_THE_MODEL.test(label) && !OF_THE_CLOCK.test(label);

function namesTiming(label: string): boolean {
  const rest = afterTimingWord(label);
  return rest !== undefined && !RESULT_WORD.test(rest) && !isModelTime(label);
}

function isTiming({ kind }: Token, label: string, after: string, followsTiming: boolean): boolean {
  if (AFTER.rate.test(after)) return true;
  if (AFTER.time.test(after)) return !isModelTime(label);
  if (AFTER.seconds.test(after))
    return !isModelTime(label) && (followsTiming || OF_THE_CLOCK.test(label) || namesTiming(label));
  // A share or a spread of the time just given: "3 ms (40%)", "3 +/- 0.1".
  if (followsTiming && (/(?:\+\/?-|±) *$/.test(label) || (/^ ?[%x]/.test(after) && !/[a-z]{3}/.test(label))))
    return true;
  if (!namesTiming(label)) return false;
  if (kind === 'float') return true;
  // A whole number is more often a count, as in "time of 100 runs", or a result.
  const isValue = /[:=] *$/.test(label) || !/[a-z]/.test(afterTimingWord(label)!);
  return isValue && (OF_THE_CLOCK.test(label) || label.search(UNIT_IN_LABEL) >= 0);
}

/** Marks the numbers of a line that are times or rates. The other numbers on it remain results. */
export function markTimings(line: string, tokens: Token[]): void {
  let labelStart = 0;
  let followsTiming = false;
  tokens.forEach((token, index) => {
    const end = token.at + token.text.length;
    if (/^[,;|]$/.test(token.text)) labelStart = end;
    // A time of zero makes a rate infinite.
    if (!isNumber(token) && !/^inf$/.test(token.text)) return;
    const label = asLabel(line.slice(Math.max(labelStart, token.at - LABEL_REACH), token.at));
    const after = line.slice(end, end + 40).toLowerCase();
    const timing = isTiming(token, label, after, followsTiming);
    if (timing || token.kind === 'float' || (/[:=] *$/.test(label) && !/^ *[)\]]/.test(after))) labelStart = end;
    followsTiming = timing;
    if (!timing) return;
    token.kind = 'timing';
    // Its unit is no label for the next number, and may change with the size of the value.
    const unit = Object.values(AFTER)
      .map((sign) => sign.exec(after))
      .find(Boolean);
    if (unit) labelStart = end + unit[0].length;
    for (let next = index + 1; next < tokens.length && tokens[next].at < labelStart; next++)
      tokens[next].kind = 'timing';
  });
}

const CELL_PATTERNS = [/[^,;|\t]+/g, /\S+(?: \S+)*/g, /\S+(?: [([]\S+)?/g];

/** Follows a table from its heading, and marks the cells of its timing columns. */
export class TimingColumns {
  private layouts: { cell: RegExp; timing: boolean[] }[] = [];

  mark(line: string, tokens: Token[]): void {
    if (!/[\p{L}\d]/u.test(line)) return;
    const cellsOf = (cell: RegExp): RegExpExecArray[] =>
      [...line.matchAll(cell)].filter(([text]) => /[^\s|]/.test(text));
    if (!tokens.some(isNumber) && !tokens.some(({ kind }) => kind === 'timing')) {
      // A sentence that happens to have as many words as the next line has numbers is no heading.
      const isHeading =
        !/[.:!]\s*$|\b(?:the|of|for|with|and|is)\b/.test(line) && afterTimingWord(asLabel(line)) !== undefined;
      this.layouts = (isHeading ? CELL_PATTERNS : [])
        .map((cell) => ({ cell, timing: cellsOf(cell).map(([text]) => namesTiming(asLabel(text.trim()))) }))
        .filter(({ timing }) => timing.length > 1);
      return;
    }
    const layout = this.layouts.find(({ cell, timing }) => cellsOf(cell).length === timing.length);
    if (!layout) this.layouts = [];
    if (!layout) return;
    cellsOf(layout.cell).forEach((cell, column) => {
      const inside = tokens.filter(({ at }) => at >= cell.index && at < cell.index + cell[0].length);
      if (layout.timing[column] && !/[:=]/.test(cell[0]))
        for (const token of inside.filter(isNumber)) token.kind = 'timing';
    });
  }
}
