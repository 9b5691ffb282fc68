import { type Declaration, type Declarator, parseDeclaration } from './declarations';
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

function inScopeAt(index: number, latest: Local | undefined): Local | undefined {
  let local = latest;
  while (local && index >= local.until) local = local.hides;
  return local;
}

/** The statements, variables and lambdas of one function or macro body. */
export class Locals {
  readonly statements: Statement[];
  readonly lambdas: Lambda[] = [];
  readonly byName = new Map<string, Local[]>();

  constructor(
    private readonly tokens: Tokens,
    body: Span,
    parameters: number,
  ) {
    this.statements = this.addBody(body, parameters);
    for (let at = body.from; at < body.to; at++) {
      const lambda = tokens.words[at] === '[' && lambdaAt(tokens, at);
      if (!lambda) continue;
      this.lambdas.push(lambda);
      this.addBody(tokens.inside(lambda.body), lambda.parameters);
    }
    for (const named of this.byName.values()) {
      named.sort((one, other) => one.declarator.name - other.declarator.name);
      for (let at = 1; at < named.length; at++) named[at].hides = inScopeAt(named[at].declarator.name, named[at - 1]);
    }
  }

  /** The innermost variable that the name at `index` refers to or declares. */
  resolve(index: number): Local | undefined {
    const named = this.byName.get(this.tokens.at(index));
    return named && inScopeAt(index, named[countBelow(named.length, (at) => named[at].declarator.name <= index) - 1]);
  }

  isInLambda(index: number): boolean {
    return this.lambdas.some(({ from, to }) => from <= index && index < to);
  }

  private addBody(body: Span, parameters: number): Statement[] {
    if (parameters !== NONE)
      for (const parameter of this.tokens.arguments(parameters)) this.add(parameter, body.to, true);
    const statements = parseStatements(this.tokens, body);
    for (const statement of statements) this.addStatement(statement, body.to);
    return statements;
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
      const local = { declaration, declarator, until, isParameter };
      if (!this.byName.get(name)?.push(local)) this.byName.set(name, [local]);
    }
  }
}
