import type { Expression } from '../syntax/spans';
import type { Tokens } from '../syntax/tokens';

export function wholeOf(tokens: Tokens): Expression {
  return { tokens, from: 0, to: tokens.length };
}

/** What the bracket at `open` holds. */
export function insideOf(tokens: Tokens, open: number): Expression {
  return { tokens, from: open + 1, to: Math.max(open + 1, tokens.partner(open)) };
}

export function wordsOf({ tokens, from, to }: Expression): string[] {
  return tokens.slice(from, to);
}
