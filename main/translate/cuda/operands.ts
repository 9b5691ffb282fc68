// Where the operands of an expression begin and end.
import { wordSet } from '../syntax/spans';
import { NONE, type Span, type Tokens } from '../syntax/tokens';
import type { Region } from './source-file';

export const ASSIGNMENTS = wordSet('= += -= *= /= %= &= |= ^= <<= >>=');
export const STEPS = wordSet('++ --');
const NOT_AN_OPERAND = wordSet('return else do case throw new delete if for while switch constexpr');
const JOINS_NAMES = wordSet('. -> :: ##');

/** The index after a name and its template arguments, if it has any. */
export function afterTemplateArguments(tokens: Tokens, name: number): number {
  return (tokens.at(name + 1) === '<' ? Math.max(name, tokens.closingAngle(name + 1)) : name) + 1;
}

export function isMemberName(tokens: Tokens, name: number): boolean {
  return tokens.at(name - 1) === '.' || tokens.at(name - 1) === '->';
}

/** The name that ends at `last`, with or without template arguments; NONE if there is none. */
export function nameEndingAt({ tokens, from }: Region, last: number): number {
  const word = tokens.at(last);
  const name = word === '>' || word === '>>' ? tokens.openingAngle(last) - 1 : last;
  return name >= from && tokens.isName(name) && !NOT_AN_OPERAND.has(tokens.at(name)) ? name : NONE;
}

/** Whether the bracket at `open` holds the arguments of a call or a launch. */
export function opensArguments(region: Region, open: number): boolean {
  const before = region.tokens.at(open - 1);
  return (
    region.tokens.at(open) === '(' && (before === '>>>' || before === ']' || nameEndingAt(region, open - 1) !== NONE)
  );
}

/** Where the chain of names, members, calls and subscripts that ends at `last` begins. */
export function operandStart(region: Region, last: number): number {
  const { tokens } = region;
  for (let at = last; ;) {
    const open = tokens.partner(at);
    const first = open !== NONE && open < at ? open : nameEndingAt(region, at);
    if (first === NONE) return at + 1;
    const isJoined = first !== open && first > region.from && JOINS_NAMES.has(tokens.at(first - 1));
    // Parentheses ahead of others are a cast or a condition.
    const isApplied = first === open && (tokens.at(open) === '[' || tokens.at(open - 1) !== ')');
    if (!isJoined && !isApplied) return first;
    at = first - (isJoined ? 2 : 1);
  }
}

/** The operand of the `++` or `--` at `at`. */
export function steppedOperand(region: Region, at: number): Span {
  const { tokens } = region;
  const from = operandStart(region, at - 1);
  if (from < at && !tokens.isName(at + 1) && tokens.at(at + 1) !== '(') return { from, to: at };
  let to = at + 1;
  while (tokens.at(to) === '*') to++;
  do to = JOINS_NAMES.has(tokens.at(to)) ? to + 2 : tokens.skip(to);
  while (JOINS_NAMES.has(tokens.at(to)) || tokens.at(to) === '[' || tokens.at(to) === '(');
  return { from: at + 1, to };
}

/** The variable that an operand is or lies in, as `a` is for `&(*a).b[i]`; NONE if it starts with no name. */
export function rootOf(tokens: Tokens, { from, to }: Span): number {
  for (let at = from; at < to; at++) {
    const isCast = tokens.at(at) === '(' && /^[\w&]/.test(tokens.at(tokens.skip(at))) && tokens.skip(at) < to;
    if (isCast) at = tokens.partner(at);
    else if (tokens.at(at) === 'this' && tokens.at(at + 1) === '->') at++;
    else if (tokens.isName(at) && tokens.at(at + 1) !== '::')
      return /^[(<]$/.test(tokens.at(at + 1)) && at + 1 < to ? NONE : at;
    else if (!tokens.isName(at) && !/^([(*&]|::)$/.test(tokens.at(at))) break;
  }
  return NONE;
}
