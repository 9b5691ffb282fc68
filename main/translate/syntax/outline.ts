import { ATTRIBUTES, type Declaration, parseDeclaration } from './declarations';
import { countBelow } from './spans';
import { NONE, type Span, type Tokens } from './tokens';

interface Scoped {
  /** The enclosing namespaces and classes, outermost first, with those that qualify the name. */
  scope: readonly string[];
  inClass: boolean;
}

export interface FunctionOutline extends Scoped, Span {
  name: string;
  nameIndex: number;
  /** The `(` of the parameters. */
  parameters: number;
  /** The `{` of the body; NONE for a prototype. */
  body: number;
  /** Undefined unless this is a template. */
  templateParameters: Span[] | undefined;
}

export interface VariableOutline extends Scoped, Declaration {}

export interface TypeOutline extends Scoped {
  nameIndex: number;
}

/** What a file declares outside function bodies, each list in source order. */
export interface Outline {
  functions: FunctionOutline[];
  /** Variables, data members and typedefs. */
  variables: VariableOutline[];
  /** Classes, aliases, enumerations and their constants. */
  types: TypeOutline[];
}

const DEEPEST_SCOPE = 100;
const NEVER_NAMES_FUNCTION = /^(decltype|noexcept|throw|sizeof|requires|static_assert|if|for|while|switch|return)$/;
const CLASS_KEYS = new Set(['struct', 'class', 'union', 'enum']);

/** What the tokens ahead of a `{` or `;` turned out to be. */
interface Head {
  end: number;
  nameIndex: number;
  parameters: number;
  classKey: number;
  templateParameters: Span[] | undefined;
}

function readHead(tokens: Tokens, from: number, limit: number): Head {
  const head: Head = { end: limit, nameIndex: NONE, parameters: NONE, classKey: NONE, templateParameters: undefined };
  let state: 'head' | 'trailer' | 'member initializers' | 'initializer' = 'head';
  for (let at = from; at < limit; at = tokens.skip(at)) {
    const word = tokens.words[at];
    const isBraceInitializer =
      state === 'initializer' || (state === 'member initializers' && !/^[)}]$/.test(tokens.at(at - 1)));
    if (word === ';' || (word === '{' && !isBraceInitializer)) return { ...head, end: at };
    if (word === ':' && /^(public|private|protected)$/.test(tokens.at(at - 1)))
      return { ...head, end: at, parameters: NONE };
    if (word === ':' && head.parameters !== NONE && state !== 'initializer') state = 'member initializers';
    if (state !== 'head') continue;
    if (word === 'operator') {
      const open = tokens.words.indexOf('(', at + 2);
      if (open < 0 || open >= limit) break;
      [head.nameIndex, head.parameters, head.classKey, at] = [at, open, NONE, open];
    } else if (word === '<' && tokens.closingAngle(at) !== NONE) {
      const close = tokens.closingAngle(at);
      if (tokens.at(at - 1) === 'template') head.templateParameters = tokens.split({ from: at + 1, to: close });
      else if (tokens.at(close + 1) === '(' && tokens.isName(at - 1))
        [head.nameIndex, head.parameters] = [at - 1, close + 1];
      at = close;
    } else if (word === '(' && tokens.isName(at - 1) && !/^[*&]$/.test(tokens.at(at + 1))) {
      const name = tokens.at(at - 1);
      if (!ATTRIBUTES.has(name) && !NEVER_NAMES_FUNCTION.test(name)) [head.nameIndex, head.parameters] = [at - 1, at];
    } else if (word === '=') state = 'initializer';
    else if (word === '->') state = 'trailer';
    else if (CLASS_KEYS.has(word) || word === 'namespace' || (word === 'extern' && tokens.at(at + 2) === '{')) {
      // What came before was a macro call with no semicolon.
      if (tokens.at(at - 1) !== 'enum') [head.classKey, head.parameters] = [at, NONE];
    }
  }
  return head;
}

/** The last name between a class key and its bases or body; NONE if the class has none. */
function className(tokens: Tokens, key: number, end: number): number {
  let name = NONE;
  for (let at = key + 1; at < end && !/^[:<]$/.test(tokens.at(at)); at = tokens.skip(at)) {
    if (tokens.isName(at) && tokens.at(at + 1) !== '(' && !/^(final|class)$/.test(tokens.at(at))) name = at;
  }
  return name;
}

function qualifiersOf(tokens: Tokens, nameIndex: number): string[] {
  const qualifiers: string[] = [];
  for (let at = tokens.at(nameIndex - 1) === '~' ? nameIndex - 2 : nameIndex - 1; tokens.at(at) === '::';) {
    const name = tokens.at(at - 1).startsWith('>') ? tokens.openingAngle(at - 1) - 1 : at - 1;
    if (!tokens.isName(name)) break;
    qualifiers.unshift(tokens.at(name));
    at = name - 1;
  }
  return qualifiers;
}

/** Macro calls with no semicolon run into the declaration that follows them. */
function afterMacroCalls(tokens: Tokens, from: number, to: number): number {
  let at = from;
  while (
    tokens.isName(at) &&
    tokens.at(at + 1) === '(' &&
    !ATTRIBUTES.has(tokens.at(at)) &&
    tokens.at(at) !== 'decltype'
  ) {
    const next = tokens.skip(at + 1);
    if (
      next >= to ||
      !tokens.isName(next) ||
      !tokens.source.slice(tokens.end(next - 1), tokens.start(next)).includes('\n')
    )
      break;
    at = next;
  }
  return at;
}

export function outlineOf(tokens: Tokens, start = 0): Outline {
  const outline: Outline = { functions: [], variables: [], types: [] };

  const addVariables = (from: number, to: number, place: Scoped): void => {
    const afterTemplate =
      tokens.at(from) === 'template' && tokens.at(from + 1) === '<' ? tokens.closingAngle(from + 1) + 1 : 0;
    const declaration = parseDeclaration(tokens, { from: Math.max(from, afterTemplate), to });
    if (declaration) outline.variables.push({ ...declaration, ...place });
    else if (tokens.at(from) === 'using' && tokens.at(from + 2) === '=')
      outline.types.push({ nameIndex: from + 1, ...place });
  };

  /** Reads a namespace, linkage block, class or enumeration, and returns the index after it. */
  const readScope = (from: number, { classKey, end }: Head, limit: number, place: Scoped): number => {
    const key = tokens.at(classKey);
    const nameIndex = key === 'extern' ? NONE : className(tokens, classKey, end);
    const scope = nameIndex === NONE && !CLASS_KEYS.has(key) ? place.scope : [...place.scope, tokens.at(nameIndex)];
    const inside = tokens.partner(end) === NONE ? { from: end + 1, to: limit } : tokens.inside(end);
    if (key === 'enum') outline.types.push(...tokens.split(inside).map((one) => ({ nameIndex: one.from, ...place })));
    else readDeclarations(inside, { scope, inClass: CLASS_KEYS.has(key) });
    if (!CLASS_KEYS.has(key)) return inside.to + 1;
    if (nameIndex !== NONE) outline.types.push({ nameIndex, ...place });
    const after = readHead(tokens, inside.to + 1, limit).end + 1;
    if (after > inside.to + 2) addVariables(from, after, place);
    return after;
  };

  let depth = 0;
  const readDeclarations = ({ from: first, to: limit }: Span, place: Scoped): void => {
    if (++depth > DEEPEST_SCOPE) return void depth--;
    for (let next = first; next < limit;) {
      const head = readHead(tokens, next, limit);
      const { end, nameIndex, parameters, templateParameters } = head;
      const from = afterMacroCalls(tokens, next, end);
      const hasBody = tokens.at(end) === '{';
      next = tokens.skip(end);
      const isConstructed = tokens.isNumber(parameters + 1) || tokens.isString(parameters + 1);
      if (parameters > from && (hasBody || !isConstructed)) {
        const scope = [...place.scope, ...qualifiersOf(tokens, nameIndex)];
        const [name, body] = [tokens.at(nameIndex), hasBody ? end : NONE];
        outline.functions.push({
          ...place,
          scope,
          from,
          to: Math.min(next, limit),
          name,
          nameIndex,
          parameters,
          body,
          templateParameters,
        });
      } else if (hasBody && head.classKey !== NONE) {
        next = readScope(from, head, limit, place);
      } else {
        if (hasBody && tokens.at(next) === ';') next++;
        addVariables(from, Math.min(next, limit), place);
      }
    }
    depth--;
  };

  readDeclarations({ from: start, to: tokens.length }, { scope: [], inClass: false });
  return outline;
}

/** The last of some sorted, disjoint spans that holds a token. */
export function spanAt<T extends Span>(spans: readonly T[], index: number): T | undefined {
  const span = spans[countBelow(spans.length, (at) => spans[at].from <= index) - 1];
  return span && index < span.to ? span : undefined;
}
