import { Char, isDigit, isNameStart } from './characters';
import { textStart } from './lines';
import { sharedStoreFor, type TokenWriter } from './token-writer';
import type { Tokens } from './tokens';

export interface Directive {
  /** `define`, `include`, `if`, `pragma` and so on. */
  name: string;
  /** The offset of the `#`. */
  start: number;
  /** The offset of the line end that closes it, past any continuation lines. */
  end: number;
  /** What follows the name. The operand of `#include <...>` is one token. */
  tokens: Tokens;
  /** The index of the first code token after the directive. */
  position: number;
}

/** A C, C++ or CUDA file. `code` runs through every `#if` branch and leaves the directives out. */
export interface CSource {
  text: string;
  code: Tokens;
  directives: Directive[];
}

const NUMBER = /\.?\d(?:[eEpP][+-]|'(?=\w)|[\w.$\x80-\uffff])*/y;
const OPERATOR = /<<<|>>>|<<=|>>=|\.\.\.|->\*?|::|##|\+\+|--|<<|>>|&&|\|\||[-+*/%&|^<>=!]=/y;
const SPLICE = /\\[ \t]*\r?\n/y;
const HEADER_NAME = /<[^<>\n]*>/y;
const RAW_OPENING = /"([^\s()\\"]{0,16})\(/y;
const LITERAL_PREFIX = /^(?:u8|[uUL])?R?$/;

/** What a character starts, as far as the character alone tells. */
const enum Starts {
  name,
  number,
  nothing,
  punctuation,
  operator,
  other,
}

/** By character code. Whatever is not ASCII is part of a name. */
const STARTS = new Uint8Array(1 << 16);
for (let code = 0; code < 128; code++) {
  const character = String.fromCharCode(code);
  if (isDigit(code)) STARTS[code] = Starts.number;
  else if ('\n"\'\\'.includes(character)) STARTS[code] = Starts.other;
  else if (code <= Char.space) STARTS[code] = Starts.nothing;
  else if ('<>.-:#+&|*/%^=!'.includes(character)) STARTS[code] = Starts.operator;
  else if (!isNameStart(code)) STARTS[code] = Starts.punctuation;
}

/** Reading past the end of a string would undo the optimiser's work. */
const codeAt = (text: string, at: number): number => (at < text.length ? text.charCodeAt(at) : 0);

/** Where a sticky pattern's match at `at` ends; `at` itself if there is none. */
function matchEnd(pattern: RegExp, text: string, at: number): number {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : at;
}

function lineCommentEnd(text: string, at: number): number {
  for (let end = text.indexOf('\n', at); end >= 0; end = text.indexOf('\n', end + 1)) {
    if (text.charCodeAt(end - (text.charCodeAt(end - 1) === Char.return ? 2 : 1)) !== Char.backslash) return end;
  }
  return text.length;
}

function endAfter(closing: string, text: string, from: number): number {
  const found = text.indexOf(closing, from);
  return found < 0 ? text.length : found + closing.length;
}

/** An unclosed literal ends with its line, as prose in `#if 0` and `#error` needs. */
function quotedEnd(text: string, at: number): number {
  const quote = text.charCodeAt(at);
  for (let end = at + 1; end < text.length; end++) {
    const code = text.charCodeAt(end);
    if (code === quote) return end + 1;
    if (code === Char.lineFeed || code === Char.return) return end;
    if (code === Char.backslash) end += text.charCodeAt(end + 1) === Char.return ? 2 : 1;
  }
  return text.length;
}

/** Where a name ends, given that a quote follows it at `quote`: it may be a literal's prefix. */
function prefixedEnd(text: string, at: number, quote: number): number {
  if (!LITERAL_PREFIX.test(text.slice(at, quote))) return quote;
  RAW_OPENING.lastIndex = quote;
  const raw = text[quote - 1] === 'R' && RAW_OPENING.exec(text);
  return raw ? endAfter(`)${raw[1]}"`, text, quote) : quotedEnd(text, quote);
}

/** Where a comment or a line splice at `at` ends; `at` itself if there is none. */
function gapEnd(text: string, at: number): number {
  const first = text.charCodeAt(at);
  const second = codeAt(text, at + 1);
  if (first === Char.backslash) return Math.max(at + 1, matchEnd(SPLICE, text, at));
  if (first !== Char.slash) return at;
  return second === Char.slash ? lineCommentEnd(text, at) : second === Char.star ? endAfter('*/', text, at + 2) : at;
}

/** The offset of the line's next token, or of its end. */
function tokenStart(text: string, from: number): number {
  for (let at = from; at < text.length; at++) {
    const starts = STARTS[text.charCodeAt(at)];
    if (starts === Starts.nothing) continue;
    const end = starts < Starts.operator ? at : gapEnd(text, at);
    if (end === at) return at;
    at = end - 1;
  }
  return text.length;
}

function tokenEnd(text: string, at: number): number {
  const first = text.charCodeAt(at);
  const starts = STARTS[first];
  if (starts === Starts.name) {
    let end = at + 1;
    while (STARTS[codeAt(text, end)] <= Starts.number) end++;
    return isQuote(codeAt(text, end)) ? prefixedEnd(text, at, end) : end;
  }
  if (starts === Starts.number || (first === Char.dot && isDigit(codeAt(text, at + 1))))
    return matchEnd(NUMBER, text, at);
  return isQuote(first) ? quotedEnd(text, at) : Math.max(at + 1, matchEnd(OPERATOR, text, at));
}

const isQuote = (code: number): boolean => code === Char.quote || code === Char.apostrophe;

/** Writes the token at `at`, or passes a comment there, and returns its end. */
function lexAny(text: string, at: number, writer: TokenWriter): number {
  const afterGap = gapEnd(text, at);
  if (afterGap > at) return afterGap;
  const end = tokenEnd(text, at);
  writer.push(writer.vocabulary.addFrom(text, at, end), at);
  return end;
}

/** Does what `lexAny` does for white space and the commonest tokens, but quicker, and stops at anything else. */
function lexPlain(text: string, from: number, writer: TokenWriter): number {
  const { length } = text;
  let at = from;
  for (let end = at + 1; end < length; at = end++) {
    let word = text.charCodeAt(at);
    const starts = STARTS[word];
    if (starts === Starts.nothing) continue;
    if (starts === Starts.other) break;
    let next = text.charCodeAt(end);
    if (starts <= Starts.number) {
      let hash = word;
      for (; STARTS[next] <= Starts.number && end + 1 < length; next = text.charCodeAt(++end))
        hash = ((hash << 5) - hash + next) | 0;
      const mayGoOn = STARTS[next] <= Starts.number || (starts === Starts.number && STARTS[next] === Starts.operator);
      if (mayGoOn || next === Char.quote || next === Char.apostrophe) break;
      if (end > at + 1 || word > Char.lastAscii) word = writer.vocabulary.addHashed(text, at, end, hash);
    } else if (starts === Starts.operator) {
      if (STARTS[next] === Starts.operator || (STARTS[next] === Starts.number && word === Char.dot)) break;
    }
    writer.push(word, at);
  }
  return at;
}

/** Writes the tokens from `from` to the end of the line, and returns that offset. */
function lexLine(text: string, from: number, writer: TokenWriter): number {
  for (let at = lexPlain(text, from, writer); at < text.length; at = lexPlain(text, at, writer)) {
    const first = text.charCodeAt(at);
    if (first === Char.lineFeed) return at;
    at = STARTS[first] === Starts.nothing ? at + 1 : lexAny(text, at, writer);
  }
  return text.length;
}

/** Reads the directive whose `#` is at `start`. */
function lexDirective(text: string, start: number, position: number, writer: TokenWriter): Directive {
  const nameStart = tokenStart(text, start + 1);
  const hasName = nameStart < text.length && text.charCodeAt(nameStart) !== Char.lineFeed;
  let at = hasName ? tokenEnd(text, nameStart) : nameStart;
  const { vocabulary } = writer;
  const name = vocabulary.words[vocabulary.addFrom(text, nameStart, at)];
  if (name === 'include') {
    const operand = tokenStart(text, at);
    at = matchEnd(HEADER_NAME, text, operand);
    if (at > operand) writer.push(vocabulary.addFrom(text, operand, at), operand);
  }
  const end = lexLine(text, at, writer);
  return {
    name,
    start,
    end: end - Number(text.charCodeAt(end - 1) === Char.return),
    tokens: writer.finish(text),
    position,
  };
}

export function lexC(text: string, store = sharedStoreFor(text)): CSource {
  const { code } = store;
  const directives: Directive[] = [];
  for (let at = tokenStart(text, textStart(text)); at < text.length; at = tokenStart(text, at)) {
    if (text.charCodeAt(at) === Char.hash) {
      const directive = lexDirective(text, at, code.length, store.directives);
      directives.push(directive);
      code.followConditional(directive.name, directive.tokens.at(0));
      at = directive.end;
    } else {
      at = lexLine(text, at, code) + 1;
    }
  }
  return { text, code: code.finish(text), directives };
}

/** The file that an `#include` names, or undefined for other directives and computed includes. */
export function includedName({ name, tokens }: Directive): string | undefined {
  const operand = tokens.at(0);
  return name === 'include' && operand.length > 1 && (operand[0] === '"' || operand[0] === '<')
    ? operand.slice(1, -1)
    : undefined;
}

export interface Macro {
  name: string;
  /** Undefined for an object-like macro. */
  parameters: string[] | undefined;
  /** The index of the body's first token in the directive's tokens. */
  bodyFrom: number;
}

export function definedMacro({ name, tokens }: Directive): Macro | undefined {
  if (name !== 'define' || !tokens.isName(0)) return undefined;
  if (tokens.at(1) !== '(' || tokens.start(1) !== tokens.end(0)) {
    return { name: tokens.at(0), parameters: undefined, bodyFrom: 1 };
  }
  const parameters = tokens
    .arguments(1)
    .map(({ from }) => (tokens.at(from) === '...' ? '__VA_ARGS__' : tokens.at(from)));
  return { name: tokens.at(0), parameters, bodyFrom: tokens.skip(1) };
}

/** Whether the file opens with `#ifndef NAME` and `#define NAME`, and closes with their `#endif`. */
export function hasIncludeGuard({ directives, code }: CSource): boolean {
  const [test, definition] = directives;
  const isPair =
    test?.name === 'ifndef' && definition?.name === 'define' && definition.tokens.at(0) === test.tokens.at(0);
  if (!isPair || definition.position > 0) return false;
  let depth = 0;
  const closing = directives.find(
    ({ name }) => (depth += Number(name.startsWith('if')) - Number(name === 'endif')) === 0,
  );
  return closing === directives.at(-1) && closing?.position === code.length;
}
