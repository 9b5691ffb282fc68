import { BUILT_IN_TYPES, type Declaration, type Declarator } from './declarations';
import type { Tokens } from './tokens';
import type { Variable } from './variables';

const STANDARD_SCALAR = /^(?:u?int\w+_t|s?size_t|ptrdiff_t|_?[cC]omplex|_Bool|enum|uint|ulong)$/;
const NOT_A_TYPE = /^(?:const|constexpr|volatile|static|extern|inline|register|mutable|typedef|typename)$/;

export type Place = 'function' | 'parameter' | 'file' | 'class';

export function hasSpecifier(tokens: Tokens, { specifiers }: Declaration, word: string): boolean {
  return tokens.find(word, specifiers) >= 0;
}

function typeOf(tokens: Tokens, { specifiers }: Declaration): Pick<Variable, 'type' | 'shape' | 'element'> {
  let type = '';
  let shape: Variable['shape'] = 'unknown';
  for (let at = specifiers.from; at < specifiers.to; at = tokens.skip(at)) {
    const word = tokens.words[at];
    if ((BUILT_IN_TYPES.has(word) && word !== 'auto') || STANDARD_SCALAR.test(word))
      return { type: word, shape: 'scalar' };
    if (word === '<')
      return {
        type,
        shape: 'aggregate',
        element: tokens.text(tokens.split({ from: at + 1, to: tokens.closingAngle(at) })[0] ?? specifiers),
      };
    if (word === 'struct' || word === 'class' || word === 'union') shape = 'aggregate';
    else if (tokens.isName(at) && !NOT_A_TYPE.test(word)) type = word;
  }
  return { type, shape };
}

function storageOf(tokens: Tokens, declaration: Declaration, place: Place, refers: boolean): Variable['storage'] {
  if (place === 'file' || hasSpecifier(tokens, declaration, 'static') || hasSpecifier(tokens, declaration, 'extern'))
    return 'static';
  return place === 'class' ? 'member' : refers ? 'argument' : 'local';
}

/** What one declarator declares. `typedef` gives what a type's name stands for. */
export function describeVariable(
  tokens: Tokens,
  declaration: Declaration,
  { name, shape: span, initializer }: Declarator,
  place: Place,
  typedef: (name: string) => Variable | undefined,
): Variable {
  const { type, shape, element } = typeOf(tokens, declaration);
  const named = shape === 'unknown' ? typedef(type) : undefined;
  const bounds: string[] = [];
  let [stars, refers, restricted] = [0, false, false];
  for (let at = span.from; at < span.to; at++) {
    const word = tokens.words[at];
    if (word === '*') stars++;
    else if (word === '&' || word === '&&') refers = true;
    else if (word === '[') {
      const bound = tokens.text(tokens.inside(at));
      restricted ||= /restrict/.test(bound);
      bounds.push(bound.replace(/\b(?:static|const|_*restrict_*)\b/g, '').trim());
      at = tokens.skip(at) - 1;
    } else if (at !== name) restricted ||= /restrict/i.test(word);
  }
  const pointsToArray = tokens.at(span.from) === '(' && stars > 0 && bounds.length > 0;
  if (pointsToArray) {
    stars--;
    bounds.unshift('');
  }
  if (stars === 0 && named) bounds.push(...named.bounds);
  const indirections = stars + (named?.indirections ?? 0);
  const isArray = bounds.length > 0 && (refers || !(pointsToArray || place === 'parameter'));
  const constant = hasSpecifier(tokens, declaration, 'const') || hasSpecifier(tokens, declaration, 'constexpr');
  return {
    name: tokens.words[name],
    shape: isArray ? 'array' : bounds.length + indirections > 0 ? 'pointer' : (named?.shape ?? shape),
    type: named?.type || type,
    element: named?.element ?? element,
    bounds,
    indirections,
    offset: tokens.start(name),
    storage: storageOf(tokens, declaration, place, refers),
    initialised: place === 'parameter' || initializer.from < initializer.to,
    constant,
    literal:
      constant && initializer.to === initializer.from + 2 && tokens.isNumber(initializer.from + 1)
        ? tokens.at(initializer.from + 1)
        : undefined,
    restricted: restricted || named?.restricted,
    refers,
  };
}
