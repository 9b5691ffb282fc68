import { describeVariable, type Place } from '../syntax/c-variables';
import { type Declaration, parseDeclaration } from '../syntax/declarations';
import type { Expander } from '../syntax/expander';
import { type Expression, splitAt, wordSet } from '../syntax/spans';
import { parseStatements, type Statement } from '../syntax/statements';
import { NONE, type Span, type Tokens } from '../syntax/tokens';
import { ScopedNames, type Variable } from '../syntax/variables';
import { cAccesses, type CNames } from './c-accesses';
import { rangeOf } from './c-ranges';
import { insideOf } from './expressions';
import { flatMapped, joined, NOTHING } from './lists';
import { type Access, accessAt, type Contents, type Jump, NO_CONTENTS, type Procedure, Step } from './model';

/** What a function sees outside itself. */
export interface CSurroundings {
  global(name: string): Variable | undefined;
  readonly typedef: (name: string) => Variable | undefined;
  /** A data member of a class; of any class if that one is unknown or inherits it. */
  member(owner: string, name: string): Variable | undefined;
  callee(name: string): Procedure | undefined;
  readonly expander: Expander;
  isFormula(name: string): boolean;
  referencesOf(name: string): readonly number[];
}

export interface CFunction {
  name: string;
  /** Its class, if it is a method. */
  owner?: string;
  parameters: number;
  body: Span;
}

/** The place of the macro call that statements come from. */
interface Origin {
  start: number;
  end: number;
}

/** An expression or a declaration. */
interface Simple {
  expression: Expression;
  declaration: Declaration | undefined;
  variables: readonly Variable[];
}

const JUMPS = new Map<string, Jump['kind']>([
  ['break', 'break'],
  ['continue', 'continue'],
  ['return', 'return'],
  ['throw', 'return'],
  ['goto', 'goto'],
]);
const NEVER_AFTER_TYPE = wordSet('= += -= *= /= . -> ++ --');
const MOST_INNER_BODIES = 8;

/** False for most assignments, which saves parsing them. */
function mayDeclare({ tokens, from }: Expression): boolean {
  const second = tokens.at(from + 1);
  return !tokens.isName(from) || !(NEVER_AFTER_TYPE.has(second) || (second === '[' && tokens.at(from + 2) !== '['));
}

/** The bodies of the lambdas in a statement, and of a `try`. */
function innerBodies({ tokens, from, to }: Expression): readonly Statement[] {
  let bodies: readonly Statement[] = NOTHING;
  for (let at = tokens.indexOf('{', from, to); at !== NONE; at = tokens.indexOf('{', at + 1, to)) {
    if (bodies.length === MOST_INNER_BODIES) break;
    if (tokens.find(';', tokens.inside(at)) === NONE && tokens.find('for', tokens.inside(at)) === NONE) continue;
    bodies = joined(bodies, parseStatements(tokens, { from: at, to: tokens.skip(at) }));
    at = tokens.skip(at) - 1;
  }
  return bodies;
}

/** What the parentheses hold, of each `for` that a macro stands for. */
function headsIn(expanded: Expression): Expression[] {
  const { tokens, from, to } = expanded;
  const heads = tokens.placesOf('for', from, to).map((at) => insideOf(tokens, at + 1));
  return heads.length > 0 ? heads : [expanded];
}

/** A statement's variables are declared when the statement round it is first looked into. */
export class CProcedure implements Procedure, CNames {
  readonly language = 'c';
  readonly hasImplicitLocals = false;
  readonly name: string;
  readonly parameters: readonly (Variable | undefined)[];
  readonly body: Step;
  private readonly locals = new ScopedNames();
  /** The latest offset round which all statements have been looked into. */
  private reached = NONE;

  constructor(
    tokens: Tokens,
    private readonly outline: CFunction,
    private readonly outside: CSurroundings,
  ) {
    const { name, parameters, body } = outline;
    this.name = name;
    if (outside.expander.loopMacros.size > 0) tokens.loopMacros = outside.expander.loopMacros;
    this.parameters = (parameters === NONE ? NOTHING : tokens.arguments(parameters)).map(({ from, to }) => {
      const parameter = outside.expander.expand({ tokens, from, to });
      return this.declare(parameter, 'parameter', 0, Infinity).variables[0];
    });
    const end = tokens.end(Math.min(body.to, tokens.length - 1));
    this.body = new Step('block', tokens.start(body.from - 1), end, () => ({
      children: this.steps(tokens, parseStatements(tokens, body), end, undefined),
    }));
  }

  variable(name: string, offset: number): Variable | undefined {
    if (offset !== this.reached) for (let step: Step | undefined = this.body; step;) step = step.childAt(offset);
    this.reached = offset;
    return this.lookUp(name, offset);
  }

  variableAt(name: string, { start }: Step): Variable | undefined {
    return this.lookUp(name, start);
  }

  member(owner: Variable | undefined, name: string): Variable | undefined {
    return this.outside.member(owner?.type ?? '', name);
  }

  callee(name: string): Procedure | undefined {
    return this.outside.callee(name);
  }

  isFormula(name: string): boolean {
    return this.outside.isFormula(name);
  }

  referencesOf(name: string): readonly number[] {
    return this.outside.referencesOf(name);
  }

  private lookUp(name: string, offset: number): Variable | undefined {
    const { owner } = this.outline;
    return (
      this.locals.find(name, offset) ??
      (owner === undefined ? undefined : this.outside.member(owner, name)) ??
      this.outside.global(name)
    );
  }

  /** Adds the variables, if it is a declaration. */
  private declare(expression: Expression, place: Place, start: number, scopeEnd: number): Simple {
    const { tokens } = expression;
    const declaration = mayDeclare(expression) ? parseDeclaration(tokens, expression) : undefined;
    const variables = declaration?.declarators.map((declarator) => {
      const variable = describeVariable(tokens, declaration, declarator, place, start, this.outside.typedef);
      this.locals.add(variable, start, scopeEnd);
      return variable;
    });
    return { expression, declaration, variables: variables ?? NOTHING };
  }

  private accessesOf({ expression, declaration, variables }: Simple, step: Step): readonly Access[] {
    if (!declaration) return cAccesses(expression, step, this);
    const { tokens } = expression;
    return flatMapped(declaration.declarators, ({ name, initializer: { from, to } }, position) => {
      if (from === to) return NOTHING;
      const store = accessAt(tokens, name, variables[position], step);
      store.mode = 'write';
      store.value = { tokens, from: tokens.at(from) === '=' ? from + 1 : from, to };
      return joined(cAccesses(store.value, step, this), [store]);
    });
  }

  private steps(tokens: Tokens, statements: readonly Statement[], scopeEnd: number, origin?: Origin): Step[] {
    return statements.map((statement) => {
      const start = origin ? origin.start : tokens.start(statement.from);
      const end = origin ? origin.end : tokens.end(Math.min(statement.to, tokens.length) - 1);
      const step =
        statement.kind === 'simple'
          ? this.simpleStep({ tokens, from: statement.from, to: statement.to }, start, end, scopeEnd, origin)
          : this.compoundStep(tokens, statement, start, end, origin);
      // A macro's statements share one place, so only the order of their declarations tells them apart.
      if (origin) void step.children;
      step.inline = origin !== undefined;
      return step;
    });
  }

  private headOf(tokens: Tokens, { head }: Statement, origin: Origin | undefined): Expression {
    const written = { tokens, from: head.from, to: head.to };
    return origin ? written : this.outside.expander.expand(written);
  }

  private compoundStep(tokens: Tokens, statement: Statement, start: number, end: number, origin?: Origin): Step {
    const { kind } = statement;
    if (kind === 'for') {
      const body = (): Step[] => this.steps(tokens, statement.children, end, origin);
      const head = this.headOf(tokens, statement, origin);
      return this.forStep(statement.head.from === statement.from ? headsIn(head) : [head], body, start, end);
    }
    const open = (): Contents => {
      const { children } = statement;
      return {
        children: this.steps(tokens, kind === 'switch' ? (children[0]?.children ?? NOTHING) : children, end, origin),
      };
    };
    if (kind === 'block') return new Step('block', start, end, open);
    const head = this.headOf(tokens, statement, origin);
    const runsOnce = kind === 'do' && head.tokens.at(head.from) === '0';
    const isBranch = kind === 'if' || kind === 'switch' || runsOnce;
    const step = new Step(isBranch ? 'branch' : 'repeat', start, end, open, (own) => cAccesses(head, own, this));
    step.expression = head;
    step.exhaustive = runsOnce || (kind === 'if' && statement.children.length === 2);
    step.catchesBreak = kind === 'switch' || runsOnce;
    return step;
  }

  /** A loop, or a nest of them with one place. */
  private forStep(heads: readonly Expression[], body: () => Step[], start: number, end: number): Step {
    let parts: Expression[];
    let initial: Simple | undefined;
    const open = (): Contents => {
      const head = heads[0];
      parts = splitAt(';', head.tokens, head);
      initial = parts.length > 0 ? this.declare(parts[0], 'function', start, end) : undefined;
      const range = parts.length > 2 ? rangeOf(parts[0], parts[1], parts[2]) : undefined;
      if (heads.length === 1) return { children: body(), range };
      return { children: [Object.assign(this.forStep(heads.slice(1), body, start, end), { inline: true })], range };
    };
    const read = (step: Step): readonly Access[] =>
      joined(
        initial ? this.accessesOf(initial, step) : NOTHING,
        flatMapped(step.range ? [step.range.bound] : parts.slice(1), (part) => cAccesses(part, step, this)),
      );
    return new Step('loop', start, end, open, read);
  }

  private simpleStep(written: Expression, start: number, end: number, scopeEnd: number, origin?: Origin): Step {
    const { expander } = this.outside;
    // The statements of a lambda are expanded one by one, so that each keeps its place.
    const writtenBodies = innerBodies(written);
    const holdsBodies = writtenBodies.length > 0 && !expander.knows(written.tokens.at(written.from));
    const statement = origin || holdsBodies ? written : expander.expandStatement(written);
    const { tokens, from, to } = statement;
    const innerOrigin = statement === written ? origin : { start, end };
    if (statement !== written) {
      const statements = parseStatements(tokens, statement);
      if (statements.length > 1 || (statements.length === 1 && statements[0].kind !== 'simple'))
        return new Step('block', start, end, { children: this.steps(tokens, statements, scopeEnd, innerOrigin) });
    }
    const last = tokens.at(to - 1);
    if (last === ':') return Object.assign(new Step('plain', start, end, NO_CONTENTS), { names: [tokens.at(from)] });

    const expression = last === ';' ? { tokens, from, to: to - 1 } : statement;
    const bodies = statement === written ? writtenBodies : innerBodies(statement);
    const isPlain = bodies.length === 0;
    const own = this.declare(isPlain ? expression : { tokens, from, to: bodies[0].from }, 'function', start, scopeEnd);
    const contents = isPlain ? NO_CONTENTS : { children: this.steps(tokens, bodies, end, innerOrigin) };
    const step = new Step(isPlain ? 'plain' : 'repeat', start, end, contents, (one) => this.accessesOf(own, one));
    // A lambda's `return` ends only the lambda.
    const holdsLambdas = !isPlain && tokens.at(from) !== 'try' && tokens.indexOf('[', from, bodies[0].from) !== NONE;
    if (holdsLambdas) for (const inner of step.descendants) if (inner.jump?.kind === 'return') inner.jump = undefined;
    const jump = JUMPS.get(tokens.at(from));
    if (jump) step.jump = { kind: jump, to: jump === 'goto' ? tokens.at(from + 1) : undefined };
    step.expression = expression;
    step.declares = own.declaration !== undefined;
    return step;
  }
}
