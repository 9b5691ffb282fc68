import { type Expression, splitAt } from '../syntax/spans';
import type { Variable } from '../syntax/variables';
import { FORTRAN_INQUIRY, isPureIntrinsic } from './intrinsics';
import { LIMITS } from './limits';
import { type Access, type Procedure, type Step, writes } from './model';

/** Reads the variables that the parts of one Fortran statement mention. */
export class FortranAccesses {
  private readonly reads: Access[] = [];
  private readonly stores: Access[] = [];
  private depth = 0;

  constructor(
    private readonly step: Step,
    private readonly procedure: Procedure,
  ) {}

  get all(): Access[] {
    return this.reads.concat(this.stores);
  }

  read({ tokens, from, to }: Expression): this {
    if (this.depth > LIMITS.brackets) return this.effect({ tokens, from, to });
    this.depth++;
    for (let at = from; at < to;) {
      if (tokens.words[at] === '(') at = this.group({ tokens, ...tokens.inside(at) });
      else if (!tokens.isName(at) || tokens.at(at + 1) === '=') at++;
      else if (tokens.at(at + 1) === '(' && this.isFunction(tokens.words[at]))
        at = this.call({ tokens, from: at, to }, false);
      else at = this.reference({ tokens, from: at, to }, 'read').end;
    }
    this.depth--;
    return this;
  }

  /** A condition, or the controls of a `forall`, which set its indices. */
  head(expression: Expression): this {
    for (const part of splitAt(',', expression.tokens, expression))
      if (part.tokens.at(part.from + 1) === '=') this.store({ ...part, to: part.from + 1 }, 'write');
    return this.read(expression);
  }

  store(target: Expression, mode: Access['mode'], value?: Expression): this {
    this.reference(target, mode).access.value = value;
    return this;
  }

  /** A statement that acts outside the program's variables, such as `print`. */
  effect(name: Expression, given?: Expression[]): this {
    this.reads.push({ ...this.begin(name), mode: 'call', variable: undefined, arguments: given });
    return this;
  }

  /** Reads `name(arguments)` and returns where it ends. */
  call(expression: Expression, isSubroutine: boolean): number {
    const { tokens, from } = expression;
    const name = tokens.words[from];
    const hasArguments = tokens.at(from + 1) === '(';
    const isIntrinsic = isPureIntrinsic('fortran', name);
    const callee = isIntrinsic ? undefined : this.procedure.callee(name);
    const given = hasArguments ? splitAt(',', tokens, tokens.inside(from + 1)) : [];
    this.effect(expression, given);
    given.forEach((argument, position) => {
      if (position === 0 && FORTRAN_INQUIRY.has(name)) return;
      const keyword = tokens.at(argument.from + 1) === '=' ? tokens.words[argument.from] : undefined;
      const actual = keyword ? { ...argument, from: argument.from + 2 } : argument;
      const dummy = keyword ? callee?.parameters.find((one) => one?.name === keyword) : callee?.parameters[position];
      const mode = callee && dummy ? modeOf(dummy, callee) : isSubroutine ? 'maybe' : 'read';
      if (isIntrinsic || !this.isVariable(actual)) return void this.read(actual);
      const { access } = this.reference(actual, mode);
      // An undeclared name may be another module's constant, unless the callee is seen to change it.
      if (mode === 'maybe' && dummy && !access.variable) this.stores.push({ ...access, mode });
      const isSection = access.subscripts.some((subscript) => tokens.find(':', subscript) >= 0);
      // An element may stand for the array that starts there.
      access.opaque = !access.whole && !isSection && dummy?.shape !== 'scalar';
    });
    return hasArguments ? tokens.skip(from + 1) : from + 1;
  }

  /** Reads what parentheses hold, and returns where they end. The counter of an implied `do` is its own. */
  private group(inside: Expression): number {
    const { tokens, from, to } = inside;
    const known = this.reads.length;
    const equals = tokens.find('=', inside);
    this.read(inside);
    if (equals > from + 1 && tokens.at(equals - 2) === ',' && tokens.find(',', { from: equals, to }) >= 0)
      this.reads.push(...this.reads.splice(known).filter(({ name }) => name !== tokens.at(equals - 1)));
    return Math.max(from, to + 1);
  }

  private isFunction(name: string): boolean {
    const shape = this.procedure.variable(name, this.step.start)?.shape;
    return shape === undefined || shape === 'scalar' || shape === 'procedure';
  }

  private isVariable({ tokens, from, to }: Expression): boolean {
    const variable = this.procedure.variable(tokens.at(from), this.step.start);
    if (!tokens.isName(from) || variable?.constant || variable?.shape === 'procedure') return false;
    if (tokens.at(from + 1) === '(' && this.isFunction(tokens.words[from])) return false;
    let at = from + 1;
    while (at < to && (tokens.words[at] === '(' || tokens.words[at] === '%'))
      at = tokens.words[at] === '%' ? at + 2 : tokens.skip(at);
    return at === to;
  }

  private begin({ tokens, from: at }: Expression): Access {
    const name = tokens.at(at);
    const variable = this.procedure.variable(name, this.step.start);
    return {
      mode: 'read',
      name,
      path: name,
      variable,
      leaf: variable,
      subscripts: [],
      whole: true,
      opaque: false,
      tokens,
      at,
      step: this.step,
    };
  }

  private reference({ tokens, from, to }: Expression, mode: Access['mode']): { access: Access; end: number } {
    const access = this.begin({ tokens, from, to });
    const isFixed = mode === 'maybe' && (!access.variable || access.variable.intent === 'in');
    access.mode = isFixed && access.variable?.storage !== 'local' ? 'read' : mode;
    let at = from + 1;
    for (; at < to && (tokens.words[at] === '(' || tokens.words[at] === '%'); access.whole = false) {
      if (tokens.words[at] === '%') {
        access.path += `.${tokens.at(at + 1)}`;
        access.leaf = this.procedure.member(access.leaf, tokens.at(at + 1));
        at += 2;
      } else {
        access.subscripts.push(...splitAt(',', tokens, tokens.inside(at)));
        this.read({ tokens, ...tokens.inside(at) });
        at = tokens.skip(at);
      }
    }
    (access.mode === 'read' ? this.reads : this.stores).push(access);
    return { access, end: at };
  }
}

const beingRead = new Set<Procedure>();

/** What a call does to the actual argument for `dummy`. */
function modeOf(dummy: Variable, callee: Procedure): Access['mode'] {
  if (dummy.intent) return dummy.intent === 'in' ? 'read' : dummy.intent === 'out' ? 'write' : 'maybe';
  if (beingRead.has(callee) || beingRead.size > 4 || callee.body.children.length === 0) return 'maybe';
  beingRead.add(callee);
  try {
    return callee.body.allAccesses.some((access) => access.name === dummy.name && writes(access)) ? 'maybe' : 'read';
  } finally {
    beingRead.delete(callee);
  }
}
