import { Char, isDigit, isNameStart } from './characters';
import { textStart } from './lines';
import { sharedStoreFor, type TokenWriter } from './token-writer';
import type { Tokens } from './tokens';
import { hashOn } from './vocabulary';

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

const NUMBER = /\.?\d(?:[eEpP][+-]|'(?=\w)|[\w.])*/y;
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

const STARTS = Uint8Array.from({ length: 256 }, (_, code) => {
  if (isNameStart(code)) return Starts.name;
  if (isDigit(code)) return Starts.number;
  if ('\n"\'\\'.includes(String.fromCharCode(code))) return Starts.other;
  if (code <= Char.space) return Starts.nothing;
  return '<>.-:#+&|*/%^=!'.includes(String.fromCharCode(code)) ? Starts.operator : Starts.punctuation;
});

const startedBy = (code: number): Starts => (code < STARTS.length ? STARTS[code] : Starts.name);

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
  let at = from;
  while (at < text.length) {
    const end = startedBy(text.charCodeAt(at)) === Starts.nothing ? at + 1 : gapEnd(text, at);
    if (end === at) break;
    at = end;
  }
  return at;
}

function tokenEnd(text: string, at: number): number {
  const first = text.charCodeAt(at);
  const starts = startedBy(first);
  if (starts === Starts.name) {
    let end = at + 1;
    while (startedBy(codeAt(text, end)) <= Starts.number) end++;
    return startedBy(codeAt(text, end)) === Starts.other && isQuote(text.charCodeAt(end))
      ? prefixedEnd(text, at, end)
      : end;
  }
  if (starts === Starts.number || (first === Char.dot && isDigit(codeAt(text, at + 1))))
    return matchEnd(NUMBER, text, at);
  return isQuote(first) ? quotedEnd(text, at) : Math.max(at + 1, matchEnd(OPERATOR, text, at));
}

const isQuote = (code: number): boolean => code === Char.quote || code === Char.apostrophe;

/** Writes the tokens from `from` to the end of the line, and returns that offset. Nearly all lexing time is spent here. */
function lexLine(text: string, from: number, writer: TokenWriter): number {
  const { vocabulary } = writer;
  let at = from;
  while (at < text.length) {
    const first = text.charCodeAt(at);
    const starts = startedBy(first);
    let end = at + 1;
    let word = first;
    if (starts === Starts.nothing) {
      at = end;
      continue;
    }
    let next = codeAt(text, end);
    let isPlain = starts === Starts.punctuation;
    if (starts <= Starts.number) {
      let hash = hashOn(0, first);
      for (; startedBy(next) <= Starts.number; next = codeAt(text, ++end)) hash = hashOn(hash, next);
      isPlain = !isQuote(next) && (starts === Starts.name || startedBy(next) !== Starts.operator);
      if (isPlain) word = vocabulary.addHashed(text, at, end, hash);
    } else if (starts === Starts.operator) {
      isPlain = startedBy(next) !== Starts.operator && !(first === Char.dot && isDigit(next));
    } else if (first === Char.lineFeed) break;
    if (!isPlain) {
      end = gapEnd(text, at);
      if (end > at) {
        at = end;
        continue;
      }
      end = tokenEnd(text, at);
      word = vocabulary.addFrom(text, at, end);
    }
    writer.push(word, at);
    at = end;
  }
  return Math.min(at, text.length);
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
