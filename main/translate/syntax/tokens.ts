import { isDigit } from './characters';
import type { Vocabulary } from './vocabulary';

export const NONE = -1;

/** A half-open range of token indices. */
export interface Span {
  from: number;
  to: number;
}

const NEVER_IN_TEMPLATE_ARGUMENTS = new Set([';', '{', '}', ')', ']', '(', '[', '<<<']);
const closesAngles = (word: string): boolean => word === '>' || word === '>>' || word === '>>>';
/** Bounds the search for the other end of a `<`, which would otherwise be quadratic on long comparisons. */
const LONGEST_TEMPLATE_ARGUMENTS = 400;

/** Each token is three numbers in a row. Its partner is the index of a bracket's other half, or NONE. */
export const enum Cell {
  word,
  start,
  partner,
  count,
}

/**
 * A run of tokens with matched brackets, without comments: a file's code, one directive's or one Fortran statement's.
 * Packed numbers keep a million lines small. Reading past either end gives '', so rules need no bounds checks.
 */
export class Tokens {
  /** The project's macros that stand for whole statements, and so need no semicolon after them. */
  statementMacros: ReadonlySet<string> | undefined = undefined;
  /** The macros that stand for the head of a `for`, and so govern the next statement. */
  loopMacros: ReadonlySet<string> | undefined = undefined;
  private allWords: string[] | undefined = undefined;

  /** The tokens lie in `cells` from `base` on. */
  constructor(
    readonly source: string,
    readonly vocabulary: Vocabulary,
    private readonly cells: Int32Array,
    private readonly base: number,
    readonly length: number,
  ) {}

  /** Made on first use, which a long run is better without. */
  get words(): readonly string[] {
    return (this.allWords ??= this.slice(0, this.length));
  }

  slice(from: number, to: number): string[] {
    const words: string[] = [];
    for (let index = Math.max(from, 0); index < to && index < this.length; index++) words.push(this.at(index));
    return words;
  }

  at(index: number): string {
    const isInside = index >= 0 && index < this.length;
    return isInside ? this.vocabulary.words[this.cells[this.base + index * Cell.count + Cell.word]] : '';
  }

  /** The word's number in the vocabulary. */
  id(index: number): number {
    return index >= 0 && index < this.length ? this.cells[this.base + index * Cell.count + Cell.word] : 0;
  }

  start(index: number): number {
    return index >= 0 && index < this.length
      ? this.cells[this.base + index * Cell.count + Cell.start]
      : this.source.length;
  }

  end(index: number): number {
    return this.start(index) + this.at(index).length;
  }

  partner(index: number): number {
    return index >= 0 && index < this.length ? this.cells[this.base + index * Cell.count + Cell.partner] : NONE;
  }

  isName(index: number): boolean {
    return this.vocabulary.isName[this.id(index)];
  }

  /** The first `word` from `from` on, at any depth of brackets, or NONE. */
  indexOf(word: string, from = 0, to = this.length): number {
    const { cells, base } = this;
    const id = this.vocabulary.find(word);
    const end = id === NONE ? 0 : Math.min(to, this.length);
    for (let index = from; index < end; index++) if (cells[base + index * Cell.count + Cell.word] === id) return index;
    return NONE;
  }

  placesOf(word: string, from = 0, to = this.length): number[] {
    const places: number[] = [];
    for (let at = this.indexOf(word, from, to); at !== NONE; at = this.indexOf(word, at + 1, to)) places.push(at);
    return places;
  }

  has(word: string): boolean {
    return this.indexOf(word) !== NONE;
  }

  /** The first token from `from` on whose word is marked, by its number, or else `to`. */
  nextMarked(marks: Uint8Array, from: number, to: number): number {
    const { cells, base } = this;
    const end = Math.min(to, this.length);
    for (let index = from; index < end; index++) if (marks[cells[base + index * Cell.count + Cell.word]]) return index;
    return to;
  }

  /** The tokens without some spans, which are sorted. */
  without(spans: readonly Span[]): Tokens {
    const cells = new Int32Array(this.length * Cell.count);
    const moved = new Int32Array(this.length).fill(NONE);
    let length = 0;
    for (let at = 0, next = 0; at < this.length; at++) {
      if (at === spans[next]?.from) {
        at = spans[next++].to - 1;
        continue;
      }
      for (let cell = 0; cell < Cell.count; cell++)
        cells[length * Cell.count + cell] = this.cells[this.base + at * Cell.count + cell];
      moved[at] = length++;
    }
    for (let at = Cell.partner; at < length * Cell.count; at += Cell.count)
      if (cells[at] !== NONE) cells[at] = moved[cells[at]];
    return new Tokens(this.source, this.vocabulary, cells, 0, length);
  }

  isNumber(index: number): boolean {
    const word = this.at(index);
    return word !== '' && isDigit(word.charCodeAt(word.length > 1 && word[0] === '.' ? 1 : 0));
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
    const partner = this.partner(index);
    return (partner > index ? partner : index) + 1;
  }

  /** The first `word` in the span that is outside brackets, or NONE. */
  find(word: string, { from, to }: Span): number {
    for (let index = from; index < to; index = this.skip(index)) if (this.at(index) === word) return index;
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
      if (this.at(index) === '<' && this.isName(index - 1)) {
        const close = this.closingAngle(index);
        if (close !== NONE && close < to && !this.isNumber(close + 1)) index = close;
      } else if (this.at(index) === ',') {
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
      const word = this.at(index);
      if (word === '<') depth += Number(index === open || !this.isNumber(index - 1));
      else if (closesAngles(word)) depth -= word.length;
      else if (this.partner(index) > index && word !== '{') index = this.partner(index);
      else if (NEVER_IN_TEMPLATE_ARGUMENTS.has(word)) return NONE;
      if (depth <= 0) return index;
    }
    return NONE;
  }

  /** The `<` that opens the template arguments ending at `close`, or NONE. */
  openingAngle(close: number): number {
    let depth = 0;
    for (let index = close; index >= Math.max(0, close - LONGEST_TEMPLATE_ARGUMENTS); index--) {
      const word = this.at(index);
      if (closesAngles(word)) depth += word.length;
      else if (word === '<') depth--;
      else if (this.partner(index) !== NONE && this.partner(index) < index && word !== '}') {
        index = this.partner(index);
      } else if (NEVER_IN_TEMPLATE_ARGUMENTS.has(word)) return NONE;
      if (depth <= 0) return word === '<' ? index : NONE;
    }
    return NONE;
  }
}
