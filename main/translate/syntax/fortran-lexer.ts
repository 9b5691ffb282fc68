import { sharedStoreFor } from './token-writer';
import type { Tokens } from './tokens';

const TOKEN =
  /[a-z_][\w$]*|\.[a-z]+\.|(?:\d+(?:\.(?![a-z]+\.)\d*)?|\.\d+)(?:[edq][+-]?\d+)?(?:_\w+)?|'[^']*'?|"[^"]*"?|::|=>|\*\*|\/\/|[=/<>]=|\S/g;

/** The tokens of one joined statement, with words in lower case. */
export function lexFortran(text: string): Tokens {
  const { code, vocabulary } = sharedStoreFor(text);
  const lowered = text.toLowerCase();
  TOKEN.lastIndex = 0;
  for (let match = TOKEN.exec(lowered); match; match = TOKEN.exec(lowered))
    code.push(vocabulary.add(match[0]), match.index);
  return code.finish(text);
}
