export const NONE = -1;

/** A half-open range of token indices. */
export interface Span {
  from: number;
  to: number;
}

export function isNameStart(code: number): boolean {
  return (code >= 97 && code <= 122) || (code >= 65 && code <= 90) || code === 95 || code === 36 || code >= 128;
}

export function isDigit(code: number): boolean {
  return code >= 48 && code <= 57;
}

const NEVER_IN_TEMPLATE_ARGUMENTS = new Set([';', '{', '}', ')', ']', '(', '[', '<<<']);
const ANGLES_CLOSED: Readonly<Record<string, number>> = { __proto__: null as never, '>': 1, '>>': 2, '>>>': 3 };
/** Bounds the search for the other end of a `<`, which would otherwise be quadratic on long comparisons. */
const LONGEST_TEMPLATE_ARGUMENTS = 400;

/**
 * A run of C-family tokens with matched brackets, without comments: a file's code, or one directive's.
 * Parallel arrays keep a million lines small. Reading past either end gives '', so rules need no bounds checks.
 */
export class Tokens {
  readonly words: string[] = [];
  readonly starts: number[] = [];
  /** The index of a bracket's other half, or NONE. */
  readonly partners: number[] = [];
  /** The project's macros that stand for whole statements, and so need no semicolon after them. */
  statementMacros: ReadonlySet<string> | undefined;

  constructor(readonly source: string) {}

  get length(): number {
    return this.words.length;
  }

  at(index: number): string {
    return index >= 0 && index < this.words.length ? this.words[index] : '';
  }

  start(index: number): number {
    return this.starts[index];
  }

  end(index: number): number {
    return this.starts[index] + this.words[index].length;
  }

  partner(index: number): number {
    return index >= 0 && index < this.words.length ? this.partners[index] : NONE;
  }

  isName(index: number): boolean {
    const word = this.at(index);
    return isNameStart(word.charCodeAt(0)) && !word.endsWith('"') && !word.endsWith("'");
  }

  isNumber(index: number): boolean {
    const word = this.at(index);
    return isDigit(word.charCodeAt(0)) || (word[0] === '.' && isDigit(word.charCodeAt(1)));
  }

  isString(index: number): boolean {
    return this.at(index).endsWith('"');
  }

  /** The source text of a span, with the comments and spacing inside it. */
  text({ from, to }: Span): string {
    return from < to ? this.source.slice(this.start(from), this.end(to - 1)) : '';
  }

  /** The index after this token, or after its whole group if it opens one. */
  skip(index: number): number {
    return Math.max(index, this.partner(index)) + 1;
  }

  /** The first `word` in the span that is outside brackets, or NONE. */
  find(word: string, { from, to }: Span): number {
    for (let index = from; index < to; index = this.skip(index)) if (this.words[index] === word) return index;
    return NONE;
  }

  /** What the bracket at `open` holds. */
  inside(open: number): Span {
    return { from: open + 1, to: Math.max(open + 1, this.partner(open)) };
  }

  /** The parts of a span between commas that are outside brackets and template arguments. */
  split({ from, to }: Span): Span[] {
    const parts: Span[] = [];
    let partFrom = from;
    for (let index = from; index < to; index = this.skip(index)) {
      if (this.words[index] === '<' && this.isName(index - 1)) {
        const close = this.closingAngle(index);
        if (close !== NONE && close < to && !this.isNumber(close + 1)) index = close;
      } else if (this.words[index] === ',') {
        parts.push({ from: partFrom, to: index });
        partFrom = index + 1;
      }
    }
    if (from < to) parts.push({ from: partFrom, to });
    return parts;
  }

  /** The arguments of the call whose `(` is at `open`. */
  arguments(open: number): Span[] {
    return this.split(this.inside(open));
  }

  /** The token that ends the template arguments opened at `open`, or NONE if that `<` compares. */
  closingAngle(open: number): number {
    let depth = 0;
    const limit = Math.min(this.length, open + LONGEST_TEMPLATE_ARGUMENTS);
    for (let index = open; index < limit; index++) {
      const word = this.words[index];
      if (word === '<') depth += Number(index === open || !this.isNumber(index - 1));
      else if (word in ANGLES_CLOSED) depth -= ANGLES_CLOSED[word];
      else if (this.partners[index] > index && word !== '{') index = this.partners[index];
      else if (NEVER_IN_TEMPLATE_ARGUMENTS.has(word)) return NONE;
      if (depth <= 0) return index;
    }
    return NONE;
  }

  /** The `<` that opens the template arguments ending at `close`, or NONE. */
  openingAngle(close: number): number {
    let depth = 0;
    for (let index = close; index >= Math.max(0, close - LONGEST_TEMPLATE_ARGUMENTS); index--) {
      const word = this.words[index];
      if (word in ANGLES_CLOSED) depth += ANGLES_CLOSED[word];
      else if (word === '<') depth--;
      else if (this.partners[index] !== NONE && this.partners[index] < index && word !== '}') {
        index = this.partners[index];
      } else if (NEVER_IN_TEMPLATE_ARGUMENTS.has(word)) return NONE;
      if (depth <= 0) return word === '<' ? index : NONE;
    }
    return NONE;
  }
}
