import type { Span, Tokens } from './tokens';

/** A span together with the tokens that it indexes. */
export interface Expression extends Span {
  tokens: Tokens;
}

/** The parts of a span between separators that are outside brackets. Unlike `Tokens.split`, `<` is no bracket. */
export function splitAt(separator: string, tokens: Tokens, { from, to }: Span): Expression[] {
  const parts: Expression[] = [];
  let partFrom = from;
  for (let at = from; at < to; at = tokens.skip(at)) {
    if (tokens.at(at) !== separator) continue;
    parts.push({ tokens, from: partFrom, to: at });
    partFrom = at + 1;
  }
  if (from < to) parts.push({ tokens, from: partFrom, to });
  return parts;
}

/** The words without spacing, for comparing two expressions. */
export function spelling({ tokens, from, to }: Expression): string {
  return tokens.slice(from, to).join('');
}

export function textOf(expression: Expression): string {
  return expression.tokens.text(expression).replace(/\s+/g, ' ');
}

export function mentions({ tokens, from, to }: Expression, word: string): boolean {
  for (let at = from; at < to; at++) if (tokens.at(at) === word) return true;
  return false;
}

export function withoutParentheses({ tokens, from, to }: Expression): Expression {
  while (tokens.at(from) === '(' && tokens.partner(from) === to - 1) [from, to] = [from + 1, to - 1];
  return { tokens, from, to };
}

export function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}

/** The index of the first item, of some sorted by their starts, that starts after an offset. */
export function firstAfter(items: readonly { start: number }[], offset: number): number {
  return countBelow(items.length, (at) => items[at].start <= offset);
}

/** Bisects: `isBelow` holds for the first so many indices, and for no later one. */
export function countBelow(length: number, isBelow: (at: number) => boolean): number {
  let low = 0;
  let high = length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (isBelow(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The index of the first token at or after an offset. */
export function tokenAt(tokens: Tokens, offset: number): number {
  return countBelow(tokens.length, (at) => tokens.start(at) < offset);
}
