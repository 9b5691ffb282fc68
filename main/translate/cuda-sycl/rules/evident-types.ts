import type { Region } from '../../cuda/source-file';
import type { Span } from '../../syntax/tokens';

/** Arithmetic types in the order in which C++ converts them. */
export const [UNKNOWN, INTEGER, FLOAT, DOUBLE] = [-1, 0, 1, 2];
const INTEGER_WORD = /^(int|unsigned|signed|short|long|char|bool|size_t)$/;
const NEUTRAL_WORD = /^(const|static|constexpr|register|extern|__shared__|__restrict__)$/;

function rankOfWords(words: readonly string[]): number {
  const type = words.filter((word) => !NEUTRAL_WORD.test(word));
  if (type.length === 1 && /^(float|double)$/.test(type[0])) return type[0] === 'float' ? FLOAT : DOUBLE;
  return type.length > 0 && type.every((word) => INTEGER_WORD.test(word)) ? INTEGER : UNKNOWN;
}

function rankOfNumber(word: string): number {
  if (/^(0[xX][\da-fA-F]+|\d+)[uUlL]*$/.test(word)) return INTEGER;
  return /^[\d.]+([eE][-+]?\d+)?[fF]?$/.test(word) ? (/f$/i.test(word) ? FLOAT : DOUBLE) : UNKNOWN;
}

/** The type of an expression made of local variables, literals and the four operations. */
export function evidentRank(region: Region, { from, to }: Span): number {
  const { tokens } = region;
  let rank = INTEGER;
  for (let at = from; at < to;) {
    let operand = INTEGER;
    let next = tokens.skip(at);
    if (tokens.isNumber(at)) operand = rankOfNumber(tokens.at(at));
    else if (tokens.at(at) === '(') operand = at - from < 40 ? evidentRank(region, tokens.inside(at)) : UNKNOWN;
    else if (tokens.isName(at)) {
      const local = region.localsAt(at).resolve(at);
      if (!local) return UNKNOWN;
      const { specifiers } = local.declaration;
      let levels = tokens
        .slice(local.declarator.shape.from, local.declarator.shape.to)
        .filter((word) => word === '*' || word === '[').length;
      for (; tokens.at(next) === '['; next = tokens.skip(next)) levels--;
      operand = levels === 0 ? rankOfWords(tokens.slice(specifiers.from, specifiers.to)) : UNKNOWN;
    } else if (!/^[-+*/]$/.test(tokens.at(at))) return UNKNOWN;
    if (operand === UNKNOWN) return UNKNOWN;
    [rank, at] = [Math.max(rank, operand), next];
  }
  return rank;
}
