import type { Region } from '../../cuda/source-file';
import { NONE, type Span } from '../../syntax/tokens';

export interface EnclosingCall {
  /** The index of the called name. */
  callee: number;
  position: number;
  argument: Span;
}

/** Bounds the search backwards, which a long initialiser would otherwise make quadratic. */
const LONGEST_ARGUMENT_LIST = 300;

/** The innermost call that has a token among its arguments. */
export function enclosingCall({ tokens, from }: Region, at: number): EnclosingCall | undefined {
  for (let open = at - 1, steps = 0; open > from && steps < LONGEST_ARGUMENT_LIST; open--, steps++) {
    const [word, partner] = [tokens.at(open), tokens.partner(open)];
    if (partner !== NONE && partner < open) open = partner;
    else if (word === '{' || word === '[') break;
    else if (word === '(' && tokens.isName(open - 1)) {
      const all = tokens.arguments(open);
      const position = all.findIndex(({ to }) => at < to);
      return position < 0 ? undefined : { callee: open - 1, position, argument: all[position] };
    } else if (word === ';') break;
  }
  return undefined;
}

/** Where the possibly qualified name that ends at `last` begins. */
export function nameStart({ tokens, from }: Region, last: number): number {
  let first = last;
  while (first - 1 >= from && /^(::|##)$/.test(tokens.at(first - 1))) {
    const hasLeftPart =
      first - 2 >= from &&
      (tokens.at(first - 1) === '##' || (tokens.isName(first - 2) && !/^(else|return|do)$/.test(tokens.at(first - 2))));
    first -= hasLeftPart ? 2 : 1;
    if (!hasLeftPart) break;
  }
  return first;
}
