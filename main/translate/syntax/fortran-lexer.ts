import { BracketMatcher } from './brackets';
import { Tokens } from './tokens';

const TOKEN =
  /[a-z_][\w$]*|\.[a-z]+\.|(?:\d+(?:\.(?![a-z]+\.)\d*)?|\.\d+)(?:[edq][+-]?\d+)?(?:_\w+)?|'[^']*'?|"[^"]*"?|::|=>|\*\*|\/\/|[=/<>]=|\S/g;

/** The tokens of one joined statement, with words in lower case. */
export function lexFortran(text: string): Tokens {
  const tokens = new Tokens(text);
  const brackets = new BracketMatcher(tokens);
  const lowered = text.toLowerCase();
  TOKEN.lastIndex = 0;
  for (let match = TOKEN.exec(lowered); match; match = TOKEN.exec(lowered)) brackets.push(match[0], match.index);
  return tokens;
}
