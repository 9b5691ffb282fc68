import { lexC } from '../syntax/c-lexer';
import { expandOnce, type MacroDefinition } from '../syntax/c-macros';
import { describeVariable, type Place } from '../syntax/c-variables';
import { type Declaration, parseDeclaration } from '../syntax/declarations';
import { type Expression, mentions, splitAt } from '../syntax/spans';
import { parseStatements, type Statement } from '../syntax/statements';
import { NONE, type Span, type Tokens } from '../syntax/tokens';
import { ScopedNames, type Variable } from '../syntax/variables';
import { cAccesses } from './c-accesses';
import { type Access, type Jump, type Procedure, type Range, Step } from './model';

/** What a function sees outside itself. */
export interface CSurroundings {
  global(name: string): Variable | undefined;
  typedef(name: string): Variable | undefined;
  /** A data member of a class; of any class if that one is unknown or inherits it. */
  member(owner: string, name: string): Variable | undefined;
  callee(name: string): Procedure | undefined;
  /** A macro with one definition that stands for more than a constant. */
  macro(name: string): MacroDefinition | undefined;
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

const EXPANSION_ROUNDS = 6;
const LONGEST_EXPANSION = 20_000;
const JUMPS: Record<string, Jump['kind']> = {
  __proto__: null as never,
  break: 'break',
  continue: 'continue',
  return: 'return',
  throw: 'return',
  goto: 'goto',
};

function strideOf(tokens: Tokens, { from, to }: Span, variable: string): { stride: number | undefined } | undefined {
  const words = tokens.words.slice(from, to);
  if (words.length === 2 && words.includes(variable)) {
    return words.includes('++') ? { stride: 1 } : words.includes('--') ? { stride: -1 } : undefined;
  }
  const [target, operator, left, sign] = words;
  const isLong = operator === '=' && left === variable && (sign === '+' || sign === '-');
  if (
    target !== variable ||
    !(isLong || operator === '+=' || operator === '-=') ||
    tokens.find(',', { from, to }) !== NONE
  )
    return undefined;
  const amount = Number(words.slice(isLong ? 4 : 2).join('')) * ((isLong ? sign : operator[0]) === '-' ? -1 : 1);
  return { stride: Number.isInteger(amount) && amount !== 0 ? amount : undefined };
}

/** The iterations of a `for` whose head has the form that OpenMP can share out. */
function rangeOf([start, test, advance]: Expression[]): Range | undefined {
  if (!advance) return undefined;
  const { tokens } = start;
  const equals = tokens.find('=', start);
  const variable = tokens.at(equals - 1);
  if (equals === NONE || tokens.split(start).length > 1 || !tokens.isName(equals - 1)) return undefined;
  const [isLeft, isRight] = [tokens.at(test.from) === variable, tokens.at(test.to - 1) === variable];
  const comparison = tokens.at(isLeft ? test.from + 1 : test.to - 2);
  const bound = isLeft ? { ...test, from: test.from + 2 } : { ...test, to: test.to - 2 };
  const steps = strideOf(tokens, advance, variable);
  if (!steps || isLeft === isRight || !/^(?:[<>]=?|!=)$/.test(comparison) || mentions(bound, variable))
    return undefined;
  if (['&&', '||', ',', '?'].some((word) => tokens.find(word, bound) !== NONE)) return undefined;
  return { variable, first: { ...start, from: equals + 1 }, bound, inclusive: /^[<>]=$/.test(comparison), ...steps };
}

export class CProcedure implements Procedure {
  readonly language = 'c';
  readonly name: string;
  readonly parameters: (Variable | undefined)[] = [];
  private readonly locals = new ScopedNames();
  private built: Step | undefined;

  constructor(
    private readonly tokens: Tokens,
    private readonly outline: CFunction,
    private readonly outside: CSurroundings,
  ) {
    this.name = outline.name;
    for (const span of outline.parameters === NONE ? [] : tokens.arguments(outline.parameters)) {
      const parameter = this.expanded({ tokens, ...span });
      const declaration = parseDeclaration(parameter.tokens, parameter);
      this.parameters.push(declaration && this.declare(parameter.tokens, declaration, 'parameter', 0, Infinity)[0]);
    }
  }

  get body(): Step {
    if (this.built) return this.built;
    const { tokens, outline } = this;
    const [start, end] = [
      tokens.start(outline.body.from - 1),
      tokens.end(Math.min(outline.body.to, tokens.length - 1)),
    ];
    return (this.built = new Step('block', start, end, this.steps(tokens, parseStatements(tokens, outline.body), end)));
  }

  variable(name: string, offset: number): Variable | undefined {
    void this.body;
    const { owner } = this.outline;
    return (
      this.locals.find(name, offset) ??
      (owner === undefined ? undefined : this.outside.member(owner, name)) ??
      this.outside.global(name)
    );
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

  private expanded(expression: Expression): Expression {
    let current = expression;
    for (let round = 0; round < EXPANSION_ROUNDS; round++) {
      const text = expandOnce(current.tokens, current, this.outside.macro);
      if (text === undefined || text.length > LONGEST_EXPANSION) break;
      const tokens = lexC(text).code;
      current = { tokens, from: 0, to: tokens.length };
    }
    return current;
  }

  private declare(tokens: Tokens, declaration: Declaration, place: Place, from: number, to: number): Variable[] {
    return declaration.declarators.map((declarator) => {
      const variable = describeVariable(tokens, declaration, declarator, place, this.outside.typedef);
      variable.offset = from;
      this.locals.add(variable, from, to);
      return variable;
    });
  }

  /** `origin` is the place of the macro call that the statements come from. */
  private steps(tokens: Tokens, statements: Statement[], scopeEnd: number, origin?: [number, number]): Step[] {
    return statements.map((statement) => {
      const step = this.step(tokens, statement, scopeEnd, origin);
      step.inline = origin !== undefined;
      return step;
    });
  }

  private step(tokens: Tokens, statement: Statement, scopeEnd: number, origin?: [number, number]): Step {
    const [start, end] = origin ?? [
      tokens.start(statement.from),
      tokens.end(Math.min(statement.to, tokens.length) - 1),
    ];
    const { kind } = statement;
    if (kind === 'simple') return this.simpleStep({ tokens, ...statement }, [start, end], scopeEnd, origin);
    const head =
      origin || kind === 'block' ? { tokens, ...statement.head } : this.expanded({ tokens, ...statement.head });
    if (kind === 'for') {
      const parts = splitAt(';', head.tokens, head);
      const initial = parts[0] && this.reader(parts[0], start, end);
      const children = this.steps(tokens, statement.children, end, origin);
      const range = rangeOf(parts);
      const rest = range ? [range.bound] : parts.slice(1);
      const step = new Step('loop', start, end, children, (own) => [
        ...(initial?.(own) ?? []),
        ...rest.flatMap((part) => cAccesses(part, own, this)),
      ]);
      return Object.assign(step, { range });
    }
    const cases = kind === 'switch' ? (statement.children[0]?.children ?? []) : statement.children;
    const children = this.steps(tokens, cases, end, origin);
    if (kind === 'block') return new Step('block', start, end, children);
    const runsOnce = kind === 'do' && head.tokens.at(head.from) === '0';
    const step = new Step(
      kind === 'if' || kind === 'switch' || runsOnce ? 'branch' : 'repeat',
      start,
      end,
      children,
      (own) => cAccesses(head, own, this),
    );
    step.expression = head;
    step.exhaustive = runsOnce || (kind === 'if' && children.length === 2);
    step.catchesBreak = kind === 'switch' || runsOnce;
    return step;
  }

  /** Declares what the expression declares, and returns the reader of its accesses. */
  private reader(
    expression: Expression,
    start: number,
    scopeEnd: number,
  ): ((step: Step) => Access[]) & { declares?: boolean } {
    const { tokens } = expression;
    const declaration = parseDeclaration(tokens, expression);
    if (!declaration) return (step) => cAccesses(expression, step, this);
    const variables = this.declare(tokens, declaration, 'function', start, scopeEnd);
    const read = (step: Step): Access[] =>
      declaration.declarators.flatMap(({ initializer }, position) => {
        if (initializer.from === initializer.to) return [];
        const variable = variables[position];
        const value = {
          tokens,
          from: initializer.from + Number(tokens.at(initializer.from) === '='),
          to: initializer.to,
        };
        const { name } = variable;
        const store: Access = {
          mode: 'write',
          name,
          path: name,
          variable,
          leaf: variable,
          subscripts: [],
          whole: true,
          opaque: false,
          value,
          tokens,
          at: declaration.declarators[position].name,
          step,
        };
        return [...cAccesses(value, step, this), store];
      });
    return Object.assign(read, { declares: true });
  }

  private simpleStep(
    statement: Expression,
    place: [number, number],
    scopeEnd: number,
    origin?: [number, number],
  ): Step {
    const [start, end] = place;
    const { tokens, from, to } = origin ? statement : this.expanded(statement);
    const expression = { tokens, from, to: tokens.at(to - 1) === ';' ? to - 1 : to };
    const isExpanded = tokens !== statement.tokens;
    if (isExpanded) {
      const statements = parseStatements(tokens, { from, to });
      if (statements.length > 1 || (statements[0] && statements[0].kind !== 'simple')) {
        const inside = statements.map((one) =>
          Object.assign(this.step(tokens, one, scopeEnd, place), { inline: true }),
        );
        return new Step('block', start, end, inside);
      }
    }
    if (tokens.at(to - 1) === ':')
      return Object.assign(new Step('plain', start, end, []), { names: [tokens.at(from)] });

    // The bodies of lambdas and of `try`.
    const bodies: Statement[] = [];
    for (let at = from; at < to && bodies.length < 8; at++) {
      if (
        tokens.words[at] !== '{' ||
        tokens.find(';', tokens.inside(at)) + tokens.find('for', tokens.inside(at)) === 2 * NONE
      )
        continue;
      bodies.push(...parseStatements(tokens, { from: at, to: tokens.skip(at) }));
      at = tokens.skip(at) - 1;
    }
    const read = this.reader(bodies[0] ? { ...expression, to: bodies[0].from } : expression, start, scopeEnd);
    const children = bodies.length > 0 ? this.steps(tokens, bodies, end, isExpanded ? place : origin) : [];
    const step = new Step(children.length > 0 ? 'repeat' : 'plain', start, end, children, read);
    const jump = JUMPS[tokens.at(from)];
    if (jump) step.jump = { kind: jump, to: jump === 'goto' ? tokens.at(from + 1) : undefined };
    step.expression = expression;
    step.declares = read.declares === true;
    return step;
  }
}
