export interface Token {
  text: string;
  at: number;
  kind: 'word' | 'integer' | 'float' | 'timing';
}

// Hexadecimal numbers and versions are words. A full stop after digits may end a sentence or, from Flang, a
// real number, so it makes no float but is part of the integer.
const TOKEN =
  /(0[xX][\da-fA-F]+|\d+(?:\.\d+){2,})|((?:(?<![\w)])[-+])?(?:(?:\d+\.\d+|(?<![\w.])\.\d+)(?:[eEdD][-+]?\d+)?|\d+\.?[eEdD][-+]\d+))|((?:(?<![\w)])[-+])?\d+(?:\.(?!\S))?)|[\p{L}_][\p{L}\w]*|\S/gu;

export function tokenize(line: string): Token[] {
  const tokens: Token[] = [];
  for (const match of line.matchAll(TOKEN)) {
    tokens.push({ text: match[0], at: match.index, kind: match[2] ? 'float' : match[3] ? 'integer' : 'word' });
  }
  return tokens;
}

export const isNumber = ({ kind }: Token): boolean => kind === 'integer' || kind === 'float';
