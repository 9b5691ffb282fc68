import { type Expression, splitAt } from '../syntax/spans';
import type { Tokens } from '../syntax/tokens';
import type { Variable } from '../syntax/variables';
import { insideOf } from './expressions';
import { FORTRAN_INQUIRY, isPureIntrinsic } from './intrinsics';
import { LIMITS } from './limits';
import { joined } from './lists';
import { type Access, accessAt, bindingOf, type Procedure, type Step, writes } from './model';

/** Reads the variables that the parts of one Fortran statement mention. */
export class FortranAccesses {
  private readonly reads: Access[] = [];
  private readonly stores: Access[] = [];
  private depth = 0;

  constructor(
    private readonly step: Step,
    private readonly procedure: Procedure,
  ) {}

  get all(): readonly Access[] {
    return joined(this.reads, this.stores);
  }

  read({ tokens, from, to }: Expression): this {
    if (this.depth > LIMITS.brackets) return this.effect({ tokens, from, to });
    this.depth++;
    for (let at = from; at < to;) {
      if (tokens.at(at) === '(') at = this.group(insideOf(tokens, at));
      else if (!tokens.isName(at) || tokens.at(at + 1) === '=') at++;
      else if (tokens.at(at + 1) === '(' && this.isFunction(tokens.at(at)))
        at = this.call({ tokens, from: at, to }, false);
      else at = this.follow(this.begin(tokens, at), to, 'read');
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

  store({ tokens, from, to }: Expression, mode: Access['mode'], value?: Expression): this {
    const access = this.begin(tokens, from);
    access.value = value;
    this.follow(access, to, mode);
    return this;
  }

  /** A statement that acts outside the program's variables, such as `print`. */
  effect({ tokens, from }: Expression, given?: Expression[]): this {
    const access = this.begin(tokens, from);
    access.mode = 'call';
    access.variable = undefined;
    access.arguments = given;
    this.reads.push(access);
    return this;
  }

  /** Reads `name(arguments)` and returns where it ends. */
  call(expression: Expression, isSubroutine: boolean): number {
    const { tokens, from } = expression;
    const name = tokens.at(from);
    const hasArguments = tokens.at(from + 1) === '(';
    const isIntrinsic = isPureIntrinsic('fortran', name);
    const callee = isIntrinsic ? undefined : this.procedure.callee(name);
    const given = hasArguments ? splitAt(',', tokens, tokens.inside(from + 1)) : [];
    this.effect(expression, given);
    given.forEach((argument, position) => {
      if (position === 0 && FORTRAN_INQUIRY.has(name)) return;
      const { actual, parameter: dummy } = bindingOf(argument, position, this.procedure, callee);
      const mode = callee && dummy ? modeOf(dummy, callee) : isSubroutine ? 'maybe' : 'read';
      if (isIntrinsic || !this.isVariable(actual)) return void this.read(actual);
      const access = this.begin(tokens, actual.from);
      this.follow(access, actual.to, mode);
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
    if (tokens.at(from + 1) === '(' && this.isFunction(tokens.at(from))) return false;
    let at = from + 1;
    while (at < to && (tokens.at(at) === '(' || tokens.at(at) === '%'))
      at = tokens.at(at) === '%' ? at + 2 : tokens.skip(at);
    return at === to;
  }

  private begin(tokens: Tokens, at: number): Access {
    return accessAt(tokens, at, this.procedure.variable(tokens.at(at), this.step.start), this.step);
  }

  /** Adds an access with the subscripts and members that follow its name, and returns where they end. */
  private follow(access: Access, to: number, mode: Access['mode']): number {
    const { tokens } = access;
    const isFixed = mode === 'maybe' && (!access.variable || access.variable.intent === 'in');
    access.mode = isFixed && access.variable?.storage !== 'local' ? 'read' : mode;
    let at = access.at + 1;
    for (; at < to && (tokens.at(at) === '(' || tokens.at(at) === '%'); access.whole = false) {
      if (tokens.at(at) === '%') {
        access.path += `.${tokens.at(at + 1)}`;
        access.leaf = this.procedure.member(access.leaf, tokens.at(at + 1));
        at += 2;
      } else {
        const inside = insideOf(tokens, at);
        access.subscripts = joined(access.subscripts, splitAt(',', tokens, inside));
        this.read(inside);
        at = tokens.skip(at);
      }
    }
    (access.mode === 'read' ? this.reads : this.stores).push(access);
    return at;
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
