import { BUILT_IN_TYPES, type Declaration, type Declarator } from './declarations';
import { wordSet } from './spans';
import type { Span, Tokens } from './tokens';
import { newVariable, type Variable } from './variables';

const STANDARD_SCALAR = /^(?:u?int\w+_t|s?size_t|ptrdiff_t|_?[cC]omplex|_Bool|enum|uint|ulong)$/;
const NOT_A_TYPE = wordSet('const constexpr volatile static extern inline register mutable typedef typename');

export type Place = 'function' | 'parameter' | 'file' | 'class';

/** Fills in the type, and the shape as far as the type tells it. */
function readType(tokens: Tokens, specifiers: Span, variable: Variable): void {
  variable.shape = 'unknown';
  for (let at = specifiers.from; at < specifiers.to; at = tokens.skip(at)) {
    const word = tokens.at(at);
    if ((BUILT_IN_TYPES.has(word) && word !== 'auto') || STANDARD_SCALAR.test(word)) {
      variable.type = word;
      variable.shape = 'scalar';
      return;
    }
    if (word === '<') {
      variable.element = tokens.text(tokens.split({ from: at + 1, to: tokens.closingAngle(at) })[0] ?? specifiers);
      variable.shape = 'aggregate';
      return;
    }
    if (word === 'struct' || word === 'class' || word === 'union') variable.shape = 'aggregate';
    else if (tokens.isName(at) && !NOT_A_TYPE.has(word)) variable.type = word;
  }
}

/** Fills in what the marks and brackets round the name say. */
function readShape(tokens: Tokens, { name, shape }: Declarator, variable: Variable): void {
  for (let at = shape.from; at < shape.to; at++) {
    const word = tokens.at(at);
    if (word === '*') variable.indirections++;
    else if (word === '&' || word === '&&') variable.refers = true;
    else if (word === '[') {
      const bound = tokens.text(tokens.inside(at));
      variable.restricted ||= bound.includes('restrict');
      variable.bounds = [...variable.bounds, bound.replace(/\b(?:static|const|_*restrict_*)\b/g, '').trim()];
      at = tokens.skip(at) - 1;
    } else if (at !== name) variable.restricted ||= /restrict/i.test(word);
  }
}

/** What one declarator declares. `typedef` gives what a type's name stands for. */
export function describeVariable(
  tokens: Tokens,
  { specifiers }: Declaration,
  declarator: Declarator,
  place: Place,
  offset: number,
  typedef: (name: string) => Variable | undefined,
): Variable {
  const variable = newVariable(tokens.at(declarator.name), offset, 'local');
  readType(tokens, specifiers, variable);
  readShape(tokens, declarator, variable);
  const pointsToArray =
    variable.indirections > 0 && variable.bounds.length > 0 && tokens.at(declarator.shape.from) === '(';
  if (pointsToArray) {
    variable.indirections--;
    variable.bounds = ['', ...variable.bounds];
  }
  const named = variable.shape === 'unknown' ? typedef(variable.type) : undefined;
  if (named) {
    if (variable.indirections === 0 && named.bounds.length > 0) variable.bounds = variable.bounds.concat(named.bounds);
    variable.indirections += named.indirections;
    variable.shape = named.shape;
    variable.type = named.type || variable.type;
    variable.element = named.element;
    variable.restricted ||= named.restricted;
  }
  if (variable.bounds.length > 0 && (variable.refers || !(pointsToArray || place === 'parameter')))
    variable.shape = 'array';
  else if (variable.bounds.length + variable.indirections > 0) variable.shape = 'pointer';

  variable.storage =
    place === 'file' ? 'static' : place === 'class' ? 'member' : variable.refers ? 'argument' : 'local';
  for (let at = specifiers.from; at < specifiers.to; at = tokens.skip(at)) {
    const word = tokens.at(at);
    if (word === 'static' || word === 'extern') variable.storage = 'static';
    else if (word === 'const' || word === 'constexpr') variable.constant = true;
  }
  const { from, to } = declarator.initializer;
  variable.initialised = place === 'parameter' || from < to;
  if (variable.constant && to === from + 2 && tokens.isNumber(from + 1)) variable.literal = tokens.at(from + 1);
  return variable;
}
