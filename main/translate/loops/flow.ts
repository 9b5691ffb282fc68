import { mentions } from '../syntax/spans';
import { NOTHING } from './lists';
import { type Access, descendantsOf, holdsJump, type Procedure, type Step, writes } from './model';

const overwrites = ({ mode, whole }: Access): boolean => mode === 'write' && whole;

/** Follows one variable's value through statements, to see whether anything reads it. */
class Trace {
  isRead = false;

  /** The value is the one that the variable has on entry, or else the one that `source` leaves. */
  constructor(
    private readonly name: string,
    private readonly source?: Step,
    private readonly unseen: readonly Step[] = NOTHING,
  ) {}

  /** Returns whether the variable may still hold the value afterwards. */
  through(steps: readonly Step[], holds: boolean): boolean {
    for (let at = 0; at < steps.length && !this.isRead; at++) holds = this.throughOne(steps[at], holds);
    return holds;
  }

  private throughOne(step: Step, held: boolean): boolean {
    const hasSource = this.source !== undefined && step.contains(this.source.start);
    if (!held && !hasSource) return false;
    if (this.unseen.includes(step)) {
      // These statements have a copy of their own, which starts with the variable's value.
      if (held && step === this.unseen[0] && readsInitialValue(this.name, this.unseen)) this.isRead = true;
      return held || hasSource;
    }
    let holds = this.throughOwn(step, held);
    if (step.kind === 'block') holds = this.through(step.children, holds);
    else if (step.kind === 'branch') {
      const sides = step.children.map((child) => this.throughOne(child, holds));
      holds = sides.includes(true) || (holds && !step.exhaustive);
    } else if (step.kind !== 'plain') {
      const isAround = hasSource && step !== this.source;
      // A loop round the source comes back to its top with the value, and may leave at any point.
      this.through(step.children, holds || isAround);
      if (isAround) this.throughOwn(step, true);
      holds ||= isAround;
    }
    return holds || step === this.source;
  }

  private throughOwn(step: Step, held: boolean): boolean {
    if (!held) return false;
    const { accesses } = step;
    for (let at = 0; at < accesses.length; at++) {
      if (accesses[at].name !== this.name || accesses[at].mode === 'call') continue;
      if (overwrites(accesses[at])) return false;
      this.isRead = true;
    }
    return true;
  }
}

/** Whether the statements may read the value that the variable has when they begin. */
export function readsInitialValue(name: string, steps: readonly Step[]): boolean {
  const trace = new Trace(name);
  trace.through(steps, true);
  return trace.isRead;
}

/** Whether every way through the statements overwrites the variable. */
export function alwaysSets(name: string, steps: readonly Step[]): boolean {
  return !new Trace(name).through(steps, true) && !steps.some(holdsJump);
}

/** Whether anything in `within` may read the value that `source` leaves. `unseen` is a region round the source that counts as one step. */
export function isReadAfter(name: string, source: Step, within: readonly Step[], unseen?: readonly Step[]): boolean {
  const trace = new Trace(name, source, unseen);
  trace.through(within, false);
  return trace.isRead;
}

export function holdsGoto(step: Step): boolean {
  return step.descendants.some(({ jump }) => jump?.kind === 'goto');
}

/** Whether a C-family access may leave a way to the variable behind: a pointer, a reference or a lambda's capture. */
function mayKeep({ mode, step }: Access, source: Step): boolean {
  if (mode === 'maybe' || (mode === 'read' && step.declares && mentions(step.expression!, '{'))) return true;
  for (let outer: Step | undefined = step; outer && !outer.contains(source.start); outer = outer.parent) {
    const mayBind = outer === step ? mode === 'read' && step.declares : outer.kind === 'repeat';
    if (mayBind && outer.expression && mentions(outer.expression, '&')) return true;
  }
  return false;
}

/** Whether the value that `source` leaves in a variable may be used later, in this procedure or outside it. */
export function isLiveAfter({ name, variable }: Access, source: Step, procedure: Procedure): boolean {
  if (variable ? variable.storage !== 'local' || variable.target || variable.refers : !procedure.hasImplicitLocals)
    return true;
  const { body } = procedure;
  const outside = body.allAccesses.filter((access) => access.name === name && !source.contains(access.step.start));
  if (procedure.language === 'c' && outside.some((access) => mayKeep(access, source))) return true;
  // A `goto` may lead anywhere.
  if (outside.some((access) => !overwrites(access)) && holdsGoto(body)) return true;
  return isReadAfter(name, source, [body]);
}

/** Whether a variable may have been given a value by anything outside `step`. */
export function isSetOutside({ name, variable }: Access, step: Step, procedure: Procedure): boolean {
  if (variable?.storage !== 'local' || variable.initialised) return true;
  return procedure.body.allAccesses.some(
    (access) => access.name === name && writes(access) && !step.contains(access.step.start),
  );
}

/** The jumps that leave the statements. With `loop`, they are its body, and going on to its next iteration does not count. */
export function jumpsOutOf(steps: readonly Step[], loop?: Step): readonly Step[] {
  if (!steps.some(holdsJump)) return NOTHING;
  const inside = descendantsOf(steps);
  return inside.filter((step) => {
    const { jump } = step;
    if (!jump || jump.kind === 'return') return jump;
    const isTarget = (one: Step): boolean =>
      jump.to
        ? !!one.names?.includes(jump.to)
        : one.kind === 'loop' || one.kind === 'repeat' || (one.catchesBreak && jump.kind === 'break');
    if (jump.kind === 'goto') return !inside.some(isTarget);
    let target = step.parent;
    while (target && !isTarget(target)) target = target.parent;
    return !target || !(inside.includes(target) || (target === loop && jump.kind === 'continue'));
  });
}

export function jumpOutOf(steps: readonly Step[], loop?: Step): Step | undefined {
  return jumpsOutOf(steps, loop).at(0);
}
