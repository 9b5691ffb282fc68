import { type Expression, firstAfter } from '../syntax/spans';
import type { Tokens } from '../syntax/tokens';
import type { Variable } from '../syntax/variables';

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
  subscripts: Expression[];
  /** The variable itself, rather than a part of it or what it points to. */
  whole: boolean;
  /** The subscripts do not bound what is touched. */
  opaque: boolean;
  /** In C, a path of members as written up to its first subscript: `grid->cells`. */
  member?: string;
  /** What a plain assignment stores. */
  value?: Expression;
  /** What a call is given. */
  arguments?: Expression[];
  /** Where the name stands. */
  tokens: Tokens;
  at: number;
  step: Step;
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

export interface Jump {
  kind: 'break' | 'continue' | 'return' | 'goto';
  /** A label, or the name of a Fortran construct. */
  to?: string;
}

/** `loop` has a `Range` if it is counted. `repeat` runs its body any number of times. */
export type StepKind = 'plain' | 'block' | 'branch' | 'loop' | 'repeat';

/** A statement of C, C++ or Fortran, as the loop analysis sees it. */
export class Step {
  parent: Step | undefined;
  range: Range | undefined;
  jump: Jump | undefined;
  /** The label and construct name that jumps may aim at. */
  names: string[] | undefined;
  /** A branch of which one child always runs. */
  exhaustive = false;
  /** A C `switch`, which `break` leaves. */
  catchesBreak = false;
  /** It cannot have a line of its own: it comes from a macro, or follows a one-line `if`. */
  inline = false;
  declares = false;
  /** A plain statement, or a branch's condition. */
  expression: Expression | undefined;
  private found: Access[] | undefined;
  private foundBelow: Access[] | undefined;

  constructor(
    readonly kind: StepKind,
    readonly start: number,
    readonly end: number,
    readonly children: Step[],
    private readonly read?: (step: Step) => Access[],
  ) {
    for (const child of children) child.parent = this;
  }

  /** What the statement itself, or the head of a loop or branch, touches, with reads ahead of writes. */
  get accesses(): Access[] {
    return (this.found ??= this.read?.(this) ?? []);
  }

  /** Its own accesses and those of everything inside it. */
  get allAccesses(): Access[] {
    if (this.children.length === 0) return this.accesses;
    return (this.foundBelow ??= this.accesses.concat(accessesOf(this.children)));
  }

  contains(offset: number): boolean {
    return this.start <= offset && offset < this.end;
  }

  /** This step and all inside it, parents first. */
  descendants(into: Step[] = []): Step[] {
    into.push(this);
    for (const child of this.children) child.descendants(into);
    return into;
  }
}

export function accessesOf(steps: readonly Step[]): Access[] {
  const all: Access[] = [];
  for (const step of steps) for (const access of step.allAccesses) all.push(access);
  return all;
}

/** A function or subroutine, or the body of a macro. */
export interface Procedure {
  readonly language: 'c' | 'fortran';
  readonly name: string;
  readonly parameters: readonly (Variable | undefined)[];
  readonly body: Step;
  variable(name: string, offset: number): Variable | undefined;
  member(owner: Variable | undefined, name: string): Variable | undefined;
  /** The project's definition of a procedure that this one calls. */
  callee(name: string): Procedure | undefined;
  /** Whether a name is a macro that, in each of its definitions, only calculates with numbers and its arguments. */
  isFormula?(name: string): boolean;
  /** The positions at which any C++ function or method of this name takes a reference that it may write through. */
  referencesOf?(name: string): readonly number[];
}

export function writes({ mode }: Access): boolean {
  return mode !== 'read' && mode !== 'call';
}

/** Whether an access is to one value with a name of its own, which a data-sharing clause can list. */
export function isScalar({ whole, variable, mode }: Access): boolean {
  if (!whole || mode === 'call') return false;
  return !variable || (/^(?:scalar|pointer|unknown)$/.test(variable.shape) && !variable.allocatable);
}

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
  const last = step.children[firstAfter(step.children, offset) - 1];
  const child = last?.contains(offset) ? last : undefined;
  return !child || (child.start === offset && (child.kind !== 'block' || child.children[0]?.start !== offset))
    ? child
    : stepAt(child, offset);
}

export function groupBy<Item, Key>(items: readonly Item[], key: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) if (!groups.get(key(item))?.push(item)) groups.set(key(item), [item]);
  return groups;
}
