import { addTo } from '../../lists';
import { type Declaration, type Declarator, mayBeDeclaredName, parseDeclaration } from './declarations';
import { countBelow } from './spans';
import { parseStatements, type Statement } from './statements';
import { NONE, type Span, type Tokens } from './tokens';

export interface Local {
  declaration: Declaration;
  declarator: Declarator;
  /** The index at which the name goes out of scope. */
  until: number;
  isParameter: boolean;
  /** The variable of the same name that this one hides. */
  hides?: Local;
}

export interface Lambda extends Span {
  /** The `(` of the parameters, or NONE. */
  parameters: number;
  body: number;
}

const BEFORE_LAMBDA = new Set(['=', '(', ',', '{', '}', ';', '?', ':', 'return', '']);
const LONGEST_LAMBDA_HEAD = 24;

function lambdaAt(tokens: Tokens, from: number): Lambda | undefined {
  if (!BEFORE_LAMBDA.has(tokens.at(from - 1)) || tokens.at(from + 1) === '[') return undefined;
  let parameters = NONE;
  for (let at = tokens.skip(from), steps = 0; steps < LONGEST_LAMBDA_HEAD; at = tokens.skip(at), steps++) {
    const word = tokens.at(at);
    if (word === '{') return { from, to: tokens.skip(at), parameters, body: at };
    if (/^[;=)\]}]?$/.test(word)) break;
    if (word === '(' && parameters === NONE) parameters = at;
  }
  return undefined;
}

function lambdasIn(tokens: Tokens, { from, to }: Span): Lambda[] {
  const lambdas: Lambda[] = [];
  for (const at of tokens.placesOf('[', from, to)) {
    const lambda = lambdaAt(tokens, at);
    if (lambda) lambdas.push(lambda);
  }
  return lambdas;
}

function inScopeAt(index: number, latest: Local | undefined): Local | undefined {
  let local = latest;
  while (local && index >= local.until) local = local.hides;
  return local;
}

/** Each costs a pass over the function, so after this many it is parsed instead. */
const MOST_NAMES_RULED_OUT = 64;

/** The statements, variables and lambdas of one function or macro body. It is parsed only if an answer needs that. */
export class Locals {
  private parsed: Statement[] | undefined = undefined;
  private foundLambdas: Lambda[] | undefined = undefined;
  private variables: Map<string, Local[]> | undefined = undefined;
  private readonly ruledOut: string[] = [];

  constructor(
    private readonly tokens: Tokens,
    private readonly body: Span,
    private readonly parameters: number,
  ) {}

  get statements(): Statement[] {
    return (this.parsed ??= parseStatements(this.tokens, this.body));
  }

  get lambdas(): Lambda[] {
    return (this.foundLambdas ??= lambdasIn(this.tokens, this.body));
  }

  get byName(): Map<string, Local[]> {
    return this.variables ?? this.findVariables();
  }

  /** The innermost variable that the name at `index` refers to or declares. */
  resolve(index: number): Local | undefined {
    const name = this.tokens.at(index);
    const named = this.variables || this.mayDeclare(name) ? this.byName.get(name) : undefined;
    return named && inScopeAt(index, named[countBelow(named.length, (at) => named[at].declarator.name <= index) - 1]);
  }

  isInLambda(index: number): boolean {
    return this.lambdas.some(({ from, to }) => from <= index && index < to);
  }

  private mayDeclare(name: string): boolean {
    const { tokens, body, parameters, ruledOut } = this;
    if (ruledOut.includes(name)) return false;
    const from = parameters === NONE ? body.from : parameters;
    if (tokens.placesOf(name, from, body.to).some((at) => mayBeDeclaredName(tokens, at))) return true;
    return ruledOut.push(name) > MOST_NAMES_RULED_OUT;
  }

  private findVariables(): Map<string, Local[]> {
    const { tokens } = this;
    this.variables = new Map();
    this.addBody(this.statements, this.body.to, this.parameters);
    for (const { body: open, parameters } of this.lambdas) {
      const inside = tokens.inside(open);
      this.addBody(parseStatements(tokens, inside), inside.to, parameters);
    }
    for (const named of this.variables.values()) {
      if (named.length > 1) named.sort((one, other) => one.declarator.name - other.declarator.name);
      for (let at = 1; at < named.length; at++) named[at].hides = inScopeAt(named[at].declarator.name, named[at - 1]);
    }
    return this.variables;
  }

  private addBody(statements: Statement[], until: number, parameters: number): void {
    if (parameters !== NONE)
      for (const parameter of this.tokens.arguments(parameters)) this.add(parameter, until, true);
    for (const statement of statements) this.addStatement(statement, until);
  }

  private addStatement(statement: Statement, until: number): void {
    const { kind, head, children, to } = statement;
    if (kind === 'simple') this.add(statement, until, false);
    if (kind === 'for') {
      const semicolon = this.tokens.find(';', head);
      this.add({ from: head.from, to: semicolon === NONE ? head.to : semicolon }, to, false);
    }
    for (const child of children) this.addStatement(child, to);
  }

  private add(span: Span, until: number, isParameter: boolean): void {
    const declaration = parseDeclaration(this.tokens, span);
    if (!declaration) return;
    for (const declarator of declaration.declarators) {
      const name = this.tokens.at(declarator.name);
      const local = { declaration, declarator, until, isParameter, hides: undefined };
      addTo(this.byName, name, local);
    }
  }
}
