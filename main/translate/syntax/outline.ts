import { ATTRIBUTES, CLASS_KEYS, type Declaration, parseDeclaration } from './declarations';
import { countBelow, wordSet } from './spans';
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
const NEVER_NAMES_FUNCTION = wordSet(
  'decltype noexcept throw sizeof requires static_assert if for while switch return',
);
const ACCESS = wordSet('public private protected');

/** What the tokens ahead of a `{` or `;` turned out to be. */
interface Head {
  end: number;
  nameIndex: number;
  parameters: number;
  classKey: number;
  templateParameters: Span[] | undefined;
}

function readHead(tokens: Tokens, from: number, limit: number): Head {
  let nameIndex = NONE;
  let parameters = NONE;
  let classKey = NONE;
  let templateParameters: Span[] | undefined;
  let state: 'head' | 'trailer' | 'member initializers' | 'initializer' = 'head';
  let at = from;
  for (; at < limit; at = tokens.skip(at)) {
    const word = tokens.at(at);
    const before = tokens.at(at - 1);
    if (word === ';') break;
    if (word === '{') {
      const isInitializer =
        state === 'initializer' || (state === 'member initializers' && before !== ')' && before !== '}');
      if (!isInitializer) break;
    } else if (word === ':' && ACCESS.has(before)) {
      parameters = NONE;
      break;
    } else if (word === ':' && parameters !== NONE && state !== 'initializer') state = 'member initializers';
    if (state !== 'head') continue;
    if (word === 'operator') {
      const open = tokens.indexOf('(', at + 2, limit);
      if (open === NONE) {
        at = limit;
        break;
      }
      nameIndex = at;
      parameters = at = open;
      classKey = NONE;
    } else if (word === '<') {
      const close = tokens.closingAngle(at);
      if (close === NONE) continue;
      if (before === 'template') templateParameters = tokens.split({ from: at + 1, to: close });
      else if (tokens.at(close + 1) === '(' && tokens.isName(at - 1)) {
        nameIndex = at - 1;
        parameters = close + 1;
      }
      at = close;
    } else if (word === '(') {
      const isPointer = tokens.at(at + 1) === '*' || tokens.at(at + 1) === '&';
      if (!tokens.isName(at - 1) || isPointer || ATTRIBUTES.has(before) || NEVER_NAMES_FUNCTION.has(before)) continue;
      nameIndex = at - 1;
      parameters = at;
    } else if (word === '=') state = 'initializer';
    else if (word === '->') state = 'trailer';
    else if (CLASS_KEYS.has(word) || word === 'namespace' || (word === 'extern' && tokens.at(at + 2) === '{')) {
      if (before === 'enum') continue;
      classKey = at;
      // What came before was a macro call with no semicolon.
      parameters = NONE;
    }
  }
  return { end: Math.min(at, limit), nameIndex, parameters, classKey, templateParameters };
}

/** The last name between a class key and its bases or body; NONE if the class has none. */
function className(tokens: Tokens, key: number, end: number): number {
  let name = NONE;
  for (let at = key + 1; at < end && !/^[:<]$/.test(tokens.at(at)); at = tokens.skip(at)) {
    if (tokens.isName(at) && tokens.at(at + 1) !== '(' && !/^(final|class)$/.test(tokens.at(at))) name = at;
  }
  return name;
}

/** The enclosing scopes, followed by those that qualify a name. */
function scopeOf(tokens: Tokens, nameIndex: number, enclosing: readonly string[]): readonly string[] {
  let scope = enclosing;
  for (let at = tokens.at(nameIndex - 1) === '~' ? nameIndex - 2 : nameIndex - 1; tokens.at(at) === '::';) {
    const name = tokens.at(at - 1).startsWith('>') ? tokens.openingAngle(at - 1) - 1 : at - 1;
    if (!tokens.isName(name)) break;
    scope = scope.toSpliced(enclosing.length, 0, tokens.at(name));
    at = name - 1;
  }
  return scope;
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

class OutlineReader {
  readonly outline: Outline = { functions: [], variables: [], types: [] };
  private depth = 0;

  constructor(private readonly tokens: Tokens) {}

  readDeclarations(first: number, limit: number, place: Scoped): void {
    if (this.depth === DEEPEST_SCOPE) return;
    this.depth++;
    for (let next = first; next < limit;) next = this.readDeclaration(next, limit, place);
    this.depth--;
  }

  /** Returns the index after it. */
  private readDeclaration(first: number, limit: number, place: Scoped): number {
    const { tokens } = this;
    const head = readHead(tokens, first, limit);
    const { end, nameIndex, parameters } = head;
    const from = afterMacroCalls(tokens, first, end);
    const hasBody = tokens.at(end) === '{';
    let next = tokens.skip(end);
    if (parameters > from && (hasBody || !(tokens.isNumber(parameters + 1) || tokens.isString(parameters + 1)))) {
      this.outline.functions.push({
        from,
        to: Math.min(next, limit),
        scope: scopeOf(tokens, nameIndex, place.scope),
        inClass: place.inClass,
        name: tokens.at(nameIndex),
        nameIndex,
        parameters,
        body: hasBody ? end : NONE,
        templateParameters: head.templateParameters,
      });
    } else if (hasBody && head.classKey !== NONE) {
      next = this.readScope(from, head, limit, place);
    } else {
      if (hasBody && tokens.at(next) === ';') next++;
      this.addVariables(from, Math.min(next, limit), place);
    }
    return next;
  }

  /** Reads a namespace, linkage block, class or enumeration, and returns the index after it. */
  private readScope(from: number, { classKey, end }: Head, limit: number, place: Scoped): number {
    const { tokens } = this;
    const key = tokens.at(classKey);
    const inClass = CLASS_KEYS.has(key);
    const nameIndex = key === 'extern' ? NONE : className(tokens, classKey, end);
    const scope = nameIndex === NONE && !inClass ? place.scope : [...place.scope, tokens.at(nameIndex)];
    const inside = tokens.partner(end) === NONE ? { from: end + 1, to: limit } : tokens.inside(end);
    if (key === 'enum') for (const constant of tokens.split(inside)) this.addType(constant.from, place);
    else this.readDeclarations(inside.from, inside.to, { scope, inClass });
    if (!inClass) return inside.to + 1;
    if (nameIndex !== NONE) this.addType(nameIndex, place);
    const after = readHead(tokens, inside.to + 1, limit).end + 1;
    if (after > inside.to + 2) this.addVariables(from, after, place);
    return after;
  }

  private addVariables(first: number, to: number, place: Scoped): void {
    const { tokens } = this;
    const isTemplate = tokens.at(first) === 'template' && tokens.at(first + 1) === '<';
    const from = isTemplate ? Math.max(first, tokens.closingAngle(first + 1) + 1) : first;
    const declaration = parseDeclaration(tokens, { from, to });
    if (declaration) {
      const { specifiers, declarators } = declaration;
      this.outline.variables.push({ from, to, scope: place.scope, inClass: place.inClass, specifiers, declarators });
    } else if (tokens.at(first) === 'using' && tokens.at(first + 2) === '=') this.addType(first + 1, place);
  }

  private addType(nameIndex: number, { scope, inClass }: Scoped): void {
    this.outline.types.push({ nameIndex, scope, inClass });
  }
}

export function outlineOf(tokens: Tokens, start = 0): Outline {
  const reader = new OutlineReader(tokens);
  reader.readDeclarations(start, tokens.length, { scope: [], inClass: false });
  return reader.outline;
}

/** The last of some sorted, disjoint spans that holds a token. */
export function spanAt<T extends Span>(spans: readonly T[], index: number): T | undefined {
  const before = countBelow(spans.length, (at) => spans[at].from <= index);
  return before > 0 && index < spans[before - 1].to ? spans[before - 1] : undefined;
}
