import { wordSet } from './spans';
import { NONE, type Span, type Tokens } from './tokens';

export interface Declarator {
  /** The index of the declared name. */
  name: number;
  /** From the first `*`, `&` or `(` to the last `]`, the name included. */
  shape: Span;
  /** From the `=`, `(` or `{` on; empty if there is none. */
  initializer: Span;
}

export interface Declaration extends Span {
  /** The type and the specifiers that all declarators share. */
  specifiers: Span;
  declarators: Declarator[];
}

/** Words that are followed by parentheses which hold neither parameters nor a declarator. */
export const ATTRIBUTES = wordSet(
  '__attribute__ __declspec alignas __align__ __builtin_align__ __launch_bounds__ __maxnreg__ __cluster_dims__ _Pragma __pragma',
);
const NOT_A_DECLARATION = wordSet(
  'return else goto case default break continue throw delete new sizeof using namespace operator if for while do switch asm __asm__ static_assert friend template',
);
export const BUILT_IN_TYPES = wordSet('void bool char short int long float double signed unsigned auto');
/** Words that qualify a type and cannot stand for one. */
const QUALIFIERS = wordSet(
  'const volatile static extern constexpr inline register mutable typedef typename struct class union enum thread_local ' +
    '__restrict__ __restrict restrict __shared__ __device__ __constant__ __managed__ __grid_constant__ __volatile__',
);
export const CLASS_KEYS = wordSet('struct class union enum');
const POINTER_MARKS = wordSet('* & &&');
const ENDS_DECLARATOR = wordSet('= ( { : ; ,');

/** The index after a possibly qualified name with its template arguments. */
function skipTypeName(tokens: Tokens, from: number): number {
  let at = from;
  do {
    if (tokens.at(at) === '::') at++;
    if (tokens.at(at) === 'template') at++;
    at = tokens.at(at) === 'decltype' ? tokens.skip(at + 1) : at + 1;
    if (tokens.at(at) === '<') at = Math.max(at, tokens.closingAngle(at) + 1);
  } while (tokens.at(at) === '::' && tokens.isName(at + 1));
  return at;
}

/** Where the first declarator starts, or NONE if the span does not open with a type. */
function specifiersEnd(tokens: Tokens, from: number, to: number): number {
  let hasType = false;
  let hasClassKey = false;
  let at = from;
  while (at < to) {
    const word = tokens.at(at);
    if (NOT_A_DECLARATION.has(word)) return NONE;
    hasClassKey ||= CLASS_KEYS.has(word);
    if (ATTRIBUTES.has(word)) at = tokens.skip(at + 1);
    else if (QUALIFIERS.has(word)) at++;
    else if (word === '[' && tokens.at(at + 1) === '[') at = tokens.skip(at);
    else if (word === '{' && hasClassKey) {
      at = tokens.skip(at);
      hasType = true;
    } else if (tokens.isName(at) || word === '::') {
      const next = skipTypeName(tokens, at);
      // A macro may stand for a qualifier, so only the last name before the punctuation is the declared one.
      const isFollowedByName = next < to && (tokens.isName(next) ? !ATTRIBUTES.has(tokens.at(next)) : false);
      const isFollowedByMark = next < to && POINTER_MARKS.has(tokens.at(next));
      if (hasType && !BUILT_IN_TYPES.has(word) && !isFollowedByName && !isFollowedByMark) break;
      at = next;
      hasType = true;
    } else break;
  }
  return hasType && at < to ? at : NONE;
}

/** The index after the pointer marks, qualifiers and macros that stand ahead of a declared name. */
function skipMarks(tokens: Tokens, from: number, to: number): number {
  let at = from;
  while (
    POINTER_MARKS.has(tokens.at(at)) ||
    QUALIFIERS.has(tokens.at(at)) ||
    (tokens.isName(at) && tokens.isName(at + 1) && at + 1 < to && !ATTRIBUTES.has(tokens.at(at + 1)))
  )
    at++;
  return at;
}

function parseDeclarator(tokens: Tokens, { from, to }: Span): Declarator | undefined {
  let at = skipMarks(tokens, from, to);
  const open = at;
  const isParenthesised = tokens.at(open) === '(';
  if (isParenthesised) {
    if (!POINTER_MARKS.has(tokens.at(++at)) || !/^[[(]$/.test(tokens.at(tokens.skip(open)))) return undefined;
    at = skipMarks(tokens, at, to);
  }
  while (tokens.at(at + 1) === '::') at += 2;
  if (at >= to || !tokens.isName(at)) return undefined;
  const name = at;
  at = isParenthesised ? tokens.skip(tokens.skip(open)) : at + 1;
  while (at < to && tokens.at(at) === '[') at = tokens.skip(at);
  const shape = { from, to: at };
  while (at < to && ATTRIBUTES.has(tokens.at(at))) at = tokens.skip(at + 1);
  if (at < to && !ENDS_DECLARATOR.has(tokens.at(at))) return undefined;
  return { name, shape, initializer: { from: Math.min(at, to), to } };
}

/** Reads a statement or a parameter as a declaration of variables; undefined if it is anything else. */
export function parseDeclaration(tokens: Tokens, span: Span): Declaration | undefined {
  const to = tokens.at(span.to - 1) === ';' ? span.to - 1 : span.to;
  const first = specifiersEnd(tokens, span.from, to);
  if (first === NONE) return undefined;
  const declarators: Declarator[] = [];
  for (const part of tokens.split({ from: first, to })) {
    const declarator = parseDeclarator(tokens, part);
    if (declarator) declarators.push(declarator);
    else if (declarators.length === 0) return undefined;
  }
  if (declarators[0]?.shape.from !== first) return undefined;
  return { from: span.from, to: span.to, specifiers: { from: span.from, to: first }, declarators };
}

const ENDS_TYPE = wordSet('* & && > >> >>> ::');
const ONLY_AFTER_OPERAND = wordSet('. -> :: * & < > + - /');

function belongsToType(tokens: Tokens, closingParenthesis: number): boolean {
  const called = tokens.at(tokens.partner(closingParenthesis) - 1);
  return called === 'decltype' || ATTRIBUTES.has(called);
}

function isBlock(tokens: Tokens, open: number): boolean {
  return tokens.at(open - 1) === ')' ? !belongsToType(tokens, open - 1) : NOT_A_DECLARATION.has(tokens.at(open - 1));
}

/** A quick test of a name's neighbours. Where it fails, no declaration that this file reads declares that name. */
export function mayBeDeclaredName(tokens: Tokens, at: number): boolean {
  const before = tokens.at(at - 1);
  const after = tokens.at(at + 1);
  if (tokens.isName(at + 1) ? !ATTRIBUTES.has(after) && !NOT_A_DECLARATION.has(after) : ONLY_AFTER_OPERAND.has(after))
    return false;
  if (before === ',') return after !== ')';
  if (before === ']') return tokens.at(at - 2) === ']';
  if (before === '}') return !isBlock(tokens, tokens.partner(at - 1));
  if (before === ')') return belongsToType(tokens, at - 1);
  return tokens.isName(at - 1) ? !NOT_A_DECLARATION.has(before) : ENDS_TYPE.has(before);
}
