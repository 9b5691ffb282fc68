import { BracketMatcher } from './brackets';
import { textStart } from './lines';
import { isDigit, isNameStart, Tokens } from './tokens';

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

const [TAB, LINE_FEED, RETURN, SPACE, QUOTE, HASH, APOSTROPHE, STAR, DOT, SLASH, LESS, BACKSLASH] = [
  ...'\t\n\r "#\'*./<\\',
].map((character) => character.charCodeAt(0));

const NUMBER = /\.?\d(?:[eEpP][+-]|'(?=\w)|[\w.])*/y;
const OPERATOR = /<<<|>>>|<<=|>>=|\.\.\.|->\*?|::|##|\+\+|--|<<|>>|&&|\|\||[-+*/%&|^<>=!]=/y;
const SPLICE = /\\[ \t]*\r?\n/y;
const HEADER_NAME = /<[^<>\n]*>/y;
const RAW_OPENING = /"([^\s()\\"]{0,16})\(/y;
const LITERAL_PREFIX = /^(?:u8|[uUL])?R?$/;
const MAY_START_OPERATOR = new Uint8Array(128);
for (const character of '<>.-:#+&|*/%^=!') MAY_START_OPERATOR[character.charCodeAt(0)] = 1;

/** Where a sticky pattern's match at `at` ends; `at` itself if there is none. */
function matchEnd(pattern: RegExp, text: string, at: number): number {
  pattern.lastIndex = at;
  return pattern.test(text) ? pattern.lastIndex : at;
}

function lineCommentEnd(text: string, at: number): number {
  for (let end = text.indexOf('\n', at); end >= 0; end = text.indexOf('\n', end + 1)) {
    if (text.charCodeAt(end - (text.charCodeAt(end - 1) === RETURN ? 2 : 1)) !== BACKSLASH) return end;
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
    if (code === LINE_FEED || code === RETURN) return end;
    if (code === BACKSLASH) end += text.charCodeAt(end + 1) === RETURN ? 2 : 1;
  }
  return text.length;
}

function nameOrLiteralEnd(text: string, at: number): number {
  let end = at + 1;
  let code = text.charCodeAt(end);
  while (isNameStart(code) || isDigit(code)) code = text.charCodeAt(++end);
  if ((code !== QUOTE && code !== APOSTROPHE) || !LITERAL_PREFIX.test(text.slice(at, end))) return end;
  RAW_OPENING.lastIndex = end;
  const raw = text[end - 1] === 'R' && RAW_OPENING.exec(text);
  return raw ? endAfter(`)${raw[1]}"`, text, end) : quotedEnd(text, end);
}

function tokenEnd(text: string, at: number, code: number): number {
  if (isNameStart(code)) return nameOrLiteralEnd(text, at);
  if (isDigit(code) || (code === DOT && isDigit(text.charCodeAt(at + 1)))) return matchEnd(NUMBER, text, at);
  if (code === QUOTE || code === APOSTROPHE) return quotedEnd(text, at);
  if (MAY_START_OPERATOR[code] && MAY_START_OPERATOR[text.charCodeAt(at + 1)]) {
    return Math.max(at + 1, matchEnd(OPERATOR, text, at));
  }
  return at + 1;
}

export function lexC(text: string): CSource {
  const code = new Tokens(text);
  const directives: Directive[] = [];
  const codeBrackets = new BracketMatcher(code);
  let brackets = codeBrackets;
  let directive: Directive | undefined;
  let atLineStart = true;

  const closeDirective = (end: number): void => {
    if (!directive) return;
    directive.end = text.charCodeAt(end - 1) === RETURN ? end - 1 : end;
    directives.push(directive);
    codeBrackets.followConditional(directive.name, directive.tokens.at(0));
    directive = undefined;
    brackets = codeBrackets;
  };

  for (let at = textStart(text); at < text.length;) {
    const first = text.charCodeAt(at);
    if (first === SPACE || first === TAB || (first < SPACE && first !== LINE_FEED)) {
      at++;
    } else if (first === LINE_FEED) {
      closeDirective(at++);
      atLineStart = true;
    } else if (first === SLASH && text.charCodeAt(at + 1) === SLASH) {
      at = lineCommentEnd(text, at);
    } else if (first === SLASH && text.charCodeAt(at + 1) === STAR) {
      at = endAfter('*/', text, at + 2);
    } else if (first === BACKSLASH) {
      at = Math.max(at + 1, matchEnd(SPLICE, text, at));
    } else if (first === HASH && atLineStart) {
      directive = { name: '', start: at++, end: text.length, tokens: new Tokens(text), position: code.length };
      brackets = new BracketMatcher(directive.tokens);
      atLineStart = false;
    } else {
      const opensHeaderName = first === LESS && directive?.name === 'include';
      const end = opensHeaderName ? Math.max(at + 1, matchEnd(HEADER_NAME, text, at)) : tokenEnd(text, at, first);
      if (directive?.name === '') directive.name = text.slice(at, end);
      else brackets.push(text.slice(at, end), at);
      at = end;
      atLineStart = false;
    }
  }
  closeDirective(text.length);
  return { text, code, directives };
}

/** The file that an `#include` names, or undefined for other directives and computed includes. */
export function includedName({ name, tokens }: Directive): string | undefined {
  const operand = tokens.at(0);
  return name === 'include' && /^["<]./.test(operand) ? operand.slice(1, -1) : undefined;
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
