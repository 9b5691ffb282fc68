export const enum Char {
  lineFeed = 10,
  return = 13,
  space = 32,
  quote = 34,
  hash = 35,
  apostrophe = 39,
  openParenthesis = 40,
  closeParenthesis = 41,
  star = 42,
  dot = 46,
  slash = 47,
  less = 60,
  openBracket = 91,
  backslash = 92,
  closeBracket = 93,
  openBrace = 123,
  closeBrace = 125,
  lastAscii = 127,
}

export function isNameStart(code: number): boolean {
  return (code >= 97 && code <= 122) || (code >= 65 && code <= 90) || code === 95 || code === 36 || code >= 128;
}

export function isDigit(code: number): boolean {
  return code >= 48 && code <= 57;
}
