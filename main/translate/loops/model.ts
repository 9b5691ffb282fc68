import type { FortranStatement } from '../syntax/fortran-statements';
import { type Expression, firstAfter } from '../syntax/spans';
import type { Tokens } from '../syntax/tokens';
import type { Variable } from '../syntax/variables';
import { flatMapped, joined, NOTHING } from './lists';

/** One mention of a variable, or a call. `update` reads and writes; `maybe` may do either. */
export interface Access {
  mode: 'read' | 'write' | 'update' | 'maybe' | 'call';
  name: string;
  /** The name and its members, without subscripts: `grid.cells`. */
  path: string;
  variable: Variable | undefined;
  /** The last member's declaration; `variable` if there is no member. */
  leaf: Variable | undefined;
  /** Every subscript along the path, as written from left to right. */
  subscripts: readonly Expression[];
  /** The variable itself, rather than a part of it or what it points to. */
  whole: boolean;
  /** The subscripts do not bound what is touched. */
  opaque: boolean;
  /** In C, a path of members as written up to its first subscript: `grid->cells`. */
  member: string | undefined;
  /** What a plain assignment stores. */
  value: Expression | undefined;
  /** What a call is given. */
  arguments: Expression[] | undefined;
  /** Where the name stands. */
  tokens: Tokens;
  at: number;
  step: Step;
}

/** A read of the whole variable that the token names. A reader goes on to fill in the rest. */
export function accessAt(tokens: Tokens, at: number, variable: Variable | undefined, step: Step): Access {
  const name = tokens.at(at);
  return {
    mode: 'read',
    name,
    path: name,
    variable,
    leaf: variable,
    subscripts: NOTHING,
    whole: true,
    opaque: false,
    member: undefined,
    value: undefined,
    arguments: undefined,
    tokens,
    at,
    step,
  };
}

/** The iterations of a counted loop. */
export interface Range {
  variable: string;
  first: Expression;
  bound: Expression;
  inclusive: boolean;
  /** Negative for a loop that counts down; undefined if it is not a literal. */
  stride: number | undefined;
}

export function strideFrom(amount: number): number | undefined {
  return Number.isInteger(amount) && amount !== 0 ? amount : undefined;
}

export interface Jump {
  kind: 'break' | 'continue' | 'return' | 'goto';
  /** A label, or the name of a Fortran construct. */
  to: string | undefined;
}

/** The head of a `do concurrent`, and the `end do` that closes it. */
export interface Concurrent {
  head: FortranStatement;
  last: FortranStatement;
  /** Each `index = first:last:stride`, then the mask if there is one. */
  controls: Expression[];
  /** `local(...)`, `reduce(...)` and so on. */
  locality: Expression;
}

/** `loop` has a `Range` if it is counted. `repeat` runs its body any number of times. */
export type StepKind = 'plain' | 'block' | 'branch' | 'loop' | 'repeat';

/** What lies inside a statement. */
export interface Contents {
  children: readonly Step[];
  range?: Range;
}

export const NO_CONTENTS: Contents = { children: NOTHING };

/** A statement of C, C++ or Fortran, as the loop analysis sees it. Most are never looked into, so all is read on first use. */
export class Step {
  parent: Step | undefined = undefined;
  jump: Jump | undefined = undefined;
  /** The label and construct name that jumps may aim at. */
  names: string[] | undefined = undefined;
  /** A branch of which one child always runs. */
  exhaustive = false;
  /** A C `switch`, which `break` leaves. */
  catchesBreak = false;
  /** It cannot have a line of its own: it comes from a macro, or follows a one-line `if`. */
  inline = false;
  declares = false;
  /** A plain statement, or a branch's condition. */
  expression: Expression | undefined = undefined;
  /** Set on the outermost of the loops that a `do concurrent` stands for. */
  concurrent: Concurrent | undefined = undefined;
  private opened: Contents | undefined = undefined;
  private found: readonly Access[] | undefined = undefined;
  private foundBelow: readonly Access[] | undefined = undefined;
  private subtree: Step[] | undefined = undefined;

  constructor(
    readonly kind: StepKind,
    readonly start: number,
    readonly end: number,
    private readonly contents: Contents | (() => Contents),
    private readonly read?: (step: Step) => readonly Access[],
  ) {
    if (typeof contents !== 'function') this.open();
  }

  get children(): readonly Step[] {
    return (this.opened ?? this.open()).children;
  }

  get range(): Range | undefined {
    return (this.opened ?? this.open()).range;
  }

  /** What the statement itself, or the head of a loop or branch, touches, with reads ahead of writes. */
  get accesses(): readonly Access[] {
    if (!this.opened) this.open();
    return (this.found ??= this.read?.(this) ?? NOTHING);
  }

  /** Its own accesses and those of everything inside it. */
  get allAccesses(): readonly Access[] {
    return (this.foundBelow ??= joined(this.accesses, accessesOf(this.children)));
  }

  /** This step and all inside it, parents first. */
  get descendants(): readonly Step[] {
    return (this.subtree ??= this.addTo([]));
  }

  contains(offset: number): boolean {
    return this.start <= offset && offset < this.end;
  }

  childAt(offset: number): Step | undefined {
    const { children } = this;
    const count = firstAfter(children, offset);
    return count > 0 && offset < children[count - 1].end ? children[count - 1] : undefined;
  }

  private open(): Contents {
    const contents = (this.opened = typeof this.contents === 'function' ? this.contents() : this.contents);
    for (let at = 0; at < contents.children.length; at++) contents.children[at].parent = this;
    return contents;
  }

  private addTo(steps: Step[]): Step[] {
    const { children } = this;
    steps.push(this);
    for (let at = 0; at < children.length; at++) children[at].addTo(steps);
    return steps;
  }
}

const allAccessesOf = (step: Step): readonly Access[] => step.allAccesses;
const subtreeOf = (step: Step): readonly Step[] => step.descendants;

export function accessesOf(steps: readonly Step[]): readonly Access[] {
  return flatMapped(steps, allAccessesOf);
}

export function holdsJump({ descendants }: Step): boolean {
  for (let at = 0; at < descendants.length; at++) if (descendants[at].jump) return true;
  return false;
}

export function descendantsOf(steps: readonly Step[]): readonly Step[] {
  return flatMapped(steps, subtreeOf);
}

/** A function or subroutine, or the body of a macro. */
export interface Procedure {
  readonly language: 'c' | 'fortran';
  readonly name: string;
  readonly parameters: readonly (Variable | undefined)[];
  readonly body: Step;
  /** Whether a name with no declaration in sight is its own variable, as with Fortran's implicit typing. */
  readonly hasImplicitLocals: boolean;
  variable(name: string, offset: number): Variable | undefined;
  member(owner: Variable | undefined, name: string): Variable | undefined;
  /** The project's definition of a procedure that this one calls. */
  callee(name: string): Procedure | undefined;
  /** Whether a name is a macro that, in each of its definitions, only calculates with numbers and its arguments. */
  isFormula?(name: string): boolean;
}

/** The parameter that receives an argument, and the argument without any Fortran keyword. */
export function bindingOf(
  given: Expression,
  position: number,
  { language }: Procedure,
  callee: Procedure | undefined,
): { actual: Expression; parameter: Variable | undefined } {
  const { tokens, from, to } = given;
  if (language === 'c' || tokens.at(from + 1) !== '=')
    return { actual: given, parameter: callee?.parameters[position] };
  const parameter = callee?.parameters.find((one) => one?.name === tokens.at(from));
  return { actual: { tokens, from: from + 2, to }, parameter };
}

export function writes({ mode }: Access): boolean {
  return mode !== 'read' && mode !== 'call';
}

/** Whether an access is to one value with a name of its own, which a data-sharing clause can list. */
export function isScalar({ whole, variable, mode }: Access): boolean {
  if (!whole || mode === 'call') return false;
  if (!variable) return true;
  const { shape } = variable;
  return (shape === 'scalar' || shape === 'pointer' || shape === 'unknown') && !variable.allocatable;
}

export function setsScalar(access: Access): boolean {
  return writes(access) && isScalar(access);
}

/** A C++ name with the namespaces and classes that are written ahead of it. */
export function qualifiedNameOf({ tokens, at }: Access): string {
  let from = at;
  while (tokens.at(from - 1) === '::') from -= tokens.isName(from - 2) && tokens.at(from - 2) !== 'return' ? 2 : 1;
  return tokens.slice(from, at + 1).join('');
}

export const nameOf = ({ name }: { name: string }): string => name;
export const pathOf = ({ path }: { path: string }): string => path;
export const isPartOf = (path: string, owner: string): boolean => path.startsWith(owner) && path[owner.length] === '.';
export const counterOf = ({ range }: Step): string => range!.variable;

export function isDeclaredIn({ variable }: Access, step: Pick<Step, 'start' | 'end'>): boolean {
  return !!variable && step.start <= variable.offset && variable.offset < step.end;
}

/** The statements of a body, with plain braces opened. */
export function statementsOf(steps: readonly Step[]): readonly Step[] {
  let inside = steps;
  while (inside.length === 1 && inside[0].kind === 'block') inside = inside[0].children;
  return inside;
}

/** The statement that starts at an offset. */
export function stepAt(step: Step, offset: number): Step | undefined {
  const child = step.childAt(offset);
  return !child || (child.start === offset && (child.kind !== 'block' || child.children[0]?.start !== offset))
    ? child
    : stepAt(child, offset);
}
