import { jumpOutOf } from '../loops/flow';
import { isPureIntrinsic } from '../loops/intrinsics';
import { type Access, type Procedure, type Step, writes } from '../loops/model';
import { encloses } from '../openmp/writer';
import type { Variable } from '../syntax/variables';
import { holdsElements } from './aliases';
import type { Construct } from './candidates';
import type { Program, Use } from './program';
import type { Section, Sections } from './sections';

export interface DeviceLoop {
  /** The arrays that it uses, and whether it may change each. */
  arrays: ReadonlyMap<Variable, boolean>;
  /** Some builds or runs keep it on the host. */
  isOptional: boolean;
}

export interface HeldArray {
  variable: Variable;
  section: Section;
  isChanged: boolean;
}

/** A statement that the host runs inside a data region, with one array that it needs. */
export interface HostUse extends HeldArray {
  step: Step;
  procedure: Procedure;
}

export interface TimeLoop {
  loop: Step;
  procedure: Procedure;
  held: HeldArray[];
  hostUses: HostUse[];
  /** Arrays that offloaded loops inside it copy each time. */
  copied: Variable[];
}

/**
 * Goes through all that a loop runs. An array can stay on the device if each statement that touches it on the host
 * can fetch it first and send it back afterwards.
 */
class Survey {
  readonly onDevice = new Map<Variable, boolean>();
  readonly hostUses: HostUse[] = [];
  /** Arrays that the host uses where no update can stand. */
  readonly pinned: Variable[] = [];
  /** Some of the code cannot be followed. */
  isBlind = false;
  private readonly visited = new Set<Procedure>();

  constructor(private readonly finder: TimeLoops) {}

  visit(step: Step, procedure: Procedure): void {
    const { program, deviceLoops } = this.finder;
    const offloaded = deviceLoops.get(step);
    if (offloaded) {
      for (const [variable, isChanged] of offloaded.arrays)
        this.onDevice.set(variable, isChanged || !!this.onDevice.get(variable));
      if (offloaded.isOptional) this.pinned.push(...offloaded.arrays.keys());
      return;
    }
    const isThreaded = this.finder.isThreaded(step, procedure);
    if (!this.finder.reaches(step, procedure)) {
      const isPlainHead =
        step.kind === 'block' ||
        (step.kind === 'branch' && this.touchesOf(program.reach(step.accesses, procedure)).length === 0);
      if (!isPlainHead || isThreaded || step.children.some(({ inline }) => inline))
        return this.addHostStep(step, procedure);
    } else if (isThreaded) this.isBlind = true;
    for (const access of step.accesses) this.visitHead({ access, procedure });
    for (const child of step.children) this.visit(child, procedure);
  }

  /** An access in a statement that also starts offloaded loops, so that no update can go round it. */
  private visitHead(use: Use): void {
    const callee = this.finder.program.calleeOf(use);
    if (!callee || !this.finder.reaches(callee.body, callee)) {
      this.pinned.push(
        ...this.touchesOf(this.finder.program.reach([use.access], use.procedure)).map(({ variable }) => variable!),
      );
    } else if (!this.visited.has(callee)) {
      this.visited.add(callee);
      this.visit(callee.body, callee);
    }
  }

  private touchesOf(uses: readonly Use[]): Access[] {
    const { program, sections } = this.finder;
    this.isBlind ||= uses.some((use) => program.isIndirect(use));
    return uses.map(({ access }) => access).filter((access) => sections.aliases.effectOf(access) !== 'none');
  }

  private addHostStep(step: Step, procedure: Procedure): void {
    const { program, sections } = this.finder;
    const { aliases } = sections;
    const uses = program.reach(step.allAccesses, procedure);
    const touches = this.touchesOf(uses);
    const isNamedHere = ({ access: { variable }, procedure: user }: Use): boolean =>
      holdsElements(variable) && (user === procedure ? variable.offset < step.start : variable.storage === 'static');
    const isInRegion = program
      .constructsOf(procedure)
      .some((one) => encloses(one, step.start) && (one.step !== step || (!!one.closer && !/for/.test(one.name))));
    for (const variable of new Set(uses.filter(isNamedHere).map(({ access }) => access.variable!))) {
      const effects = touches
        .filter((access) => aliases.mayShare(access.variable!, variable))
        .map((access) => aliases.effectOf(access));
      if (effects.length === 0) continue;
      const isChanged = effects.includes('writes');
      const isMoved =
        variable.shape !== 'array' &&
        uses.some(
          ({ access }) =>
            access.variable === variable &&
            writes(access) &&
            access.subscripts.length === 0 &&
            aliases.effectOf(access) === 'none' &&
            !variable.element,
        );
      const isReachable = program.isVisible(variable, procedure, step) && !isInRegion && !step.inline && !step.names;
      const section = isReachable ? sections.wholeOf(variable, procedure, step) : undefined;
      if (!section || isMoved || effects.includes('reallocates') || (isChanged && jumpOutOf([step])))
        this.pinned.push(variable);
      else this.hostUses.push({ step, procedure, variable, section, isChanged });
    }
  }
}

/** Finds the outer loops round which data can stay on the device. */
export class TimeLoops {
  readonly program: Program;
  private readonly reaching = new Set<Procedure>();

  constructor(
    readonly sections: Sections,
    readonly deviceLoops: ReadonlyMap<Step, DeviceLoop>,
    owners: Iterable<Procedure>,
  ) {
    this.program = sections.program;
    for (const owner of owners) this.reaching.add(owner);
    for (const callee of this.reaching)
      for (const { procedure } of this.program.callsTo(callee)) this.reaching.add(procedure);
  }

  /** Whether a statement may run an offloaded loop. */
  reaches(step: Step, procedure: Procedure): boolean {
    if (!this.reaching.has(procedure)) return false;
    const calls = (access: Access): boolean => this.reaching.has(this.program.calleeOf({ access, procedure })!);
    return step.allAccesses.some(calls) || step.descendants.some((one) => this.deviceLoops.has(one));
  }

  /** Whether a construct that stays on the host governs a statement. */
  isThreaded(step: Step, procedure: Procedure): boolean {
    const constructs = this.program.constructsOf(procedure);
    const isDissolved = ({ start, to }: Construct): boolean =>
      constructs.some((one) => start <= one.start && one.start < to && this.deviceLoops.has(one.step!));
    return constructs.some((one) => encloses(one, step.start) && !isDissolved(one));
  }

  all(): TimeLoop[] {
    const find = (step: Step, procedure: Procedure): TimeLoop[] => {
      if (this.deviceLoops.has(step) || !this.reaches(step, procedure) || this.isThreaded(step, procedure)) return [];
      const found = (step.kind === 'loop' || step.kind === 'repeat') && this.plan(step, procedure);
      if (found && found.copied.length === 0) return [found];
      const inner = step.children.flatMap((child) => find(child, procedure));
      return found ? [...(found.held.length > 0 || inner.length === 0 ? [found] : []), ...inner] : inner;
    };
    return [...this.reaching].flatMap((procedure) => find(procedure.body, procedure));
  }

  private plan(loop: Step, procedure: Procedure): TimeLoop {
    const { program, sections } = this;
    const { aliases } = sections;
    const survey = new Survey(this);
    survey.visit(loop, procedure);
    const isLambda =
      !program.fileOf(procedure).isFortran &&
      !/^(?:for|while|do)\b/.test(program.fileOf(procedure).text.slice(loop.start, loop.start + 6));
    const isStructured = !survey.isBlind && !loop.inline && !isLambda && !jumpOutOf([loop]);
    const used = [...survey.onDevice.keys()];
    const held: HeldArray[] = [];
    for (const origin of isStructured ? new Set(used.flatMap((one) => aliases.originsOf(one))) : []) {
      const isShared = (other: Variable): boolean => aliases.mayShare(origin, other);
      const variable = program.isVisible(origin, procedure, loop)
        ? procedure.variable(origin.name, loop.start)!
        : undefined;
      // A pointer that only borrows its value, such as the spare one of a swap, may have none yet.
      const hasValue =
        origin.shape !== 'pointer' ||
        procedure.parameters.includes(origin) ||
        aliases.sourcesOf(origin).some(({ from }) => !from);
      const isFree =
        hasValue &&
        !aliases.hasEscaped(origin) &&
        !survey.pinned.some(isShared) &&
        (procedure.language === 'fortran' || origin.shape !== 'pointer' || aliases.isKnown(origin));
      const section =
        variable &&
        isFree &&
        !(variable.constant && variable.shape === 'array') &&
        sections.wholeOf(variable, procedure, loop);
      const isChanged = used.some((one) => survey.onDevice.get(one) && isShared(one));
      if (section) held.push({ variable, section, isChanged });
    }
    const isHeld = (variable: Variable): boolean => held.some((one) => aliases.mayShare(one.variable, variable));
    const hostUses = survey.hostUses.filter(({ variable }) => isHeld(variable));
    const named = (variable: Variable): Variable =>
      aliases.originsOf(variable).find((one) => program.isVisible(one, procedure, loop)) ?? variable;
    const copied = used
      .filter((variable) => !isHeld(variable) && !(variable.constant && variable.shape === 'array'))
      .map(named);
    return { loop, procedure, held, hostUses, copied };
  }
}

/** Whether the condition of a one-line `if` can be tested again ahead of it. */
export function isRepeatable({ accesses }: Step, { language }: Procedure): boolean {
  return accesses.every((access) =>
    access.mode === 'call'
      ? isPureIntrinsic(language, access.name)
      : access.mode === 'read' && access.subscripts.length === 0 && !holdsElements(access.variable),
  );
}
