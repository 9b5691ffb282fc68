import { type Expression, mentions, spelling } from '../syntax/spans';
import { dependenceOf } from './dependence';
import { wordsOf } from './expressions';
import { holdsGoto, isReadAfter, jumpOutOf } from './flow';
import { isPureIntrinsic } from './intrinsics';
import { flatMapped, named, NOTHING } from './lists';
import {
  type Access,
  accessesOf,
  counterOf,
  descendantsOf,
  isDeclaredIn,
  isScalar,
  type Procedure,
  statementsOf,
  type Step,
  writes,
} from './model';
import { choosesReference } from './references';
import { hasLongRows, holdsLongLoop } from './rows';
import { isPrivateBelow, type Reduction, type Sharing, sharingOf } from './sharing';
import { changesCounter } from './subscripts';

/** A device runs teams of threads, and each thread may have several lanes. */
export type Level = 'teams' | 'threads' | 'lanes';

/** What the source says about a loop. */
export interface LoopRequest {
  /** `independent` is the author's word; `auto` must be proved. */
  mode: 'independent' | 'auto' | 'serial';
  /** Whether the source marks this loop at all. */
  isMarked: boolean;
  levels: readonly Level[];
  collapse: number;
  private: readonly string[];
  reductions: readonly Reduction[];
}

/** For a loop of which the source says nothing. */
export function unmarked(mode: LoopRequest['mode']): LoopRequest {
  return { mode, isMarked: false, levels: NOTHING, collapse: 1, private: NOTHING, reductions: NOTHING };
}

export interface PlanningFacts {
  procedure: Procedure;
  request(loop: Step): LoopRequest;
  /** A reduction that the construct round all the loops declares. */
  reduction(name: string): Reduction | undefined;
  isAtomic(access: Access): boolean;
  isWanted(access: Access, loop: Step): boolean;
  /** Whether what the loops leave in a scalar is seen outside their construct. */
  escapes?(access: Access): boolean;
  /** Whether an `#if` may leave a statement out of a loop. */
  isGuarded?(step: Step, loop: Step): boolean;
  /** Whether a procedure may hold parallel loops of its own. */
  mayBeParallel(name: string): boolean;
  /** Whether the port writes a call such as `std::max` so that it takes values. */
  takesValues?(call: Access): boolean;
  /** Whether two arrays are known not to overlap, although their declarations allow it. */
  areApart?: (store: Access, other: Access) => boolean;
}

export interface LoopPlan {
  /** The loop, and those that are collapsed into it. */
  nest: Step[];
  levels: readonly Level[];
  sharing: Sharing;
  inner: readonly LoopPlan[];
  hasLongRows: boolean;
  /** It has the whole device, and each iteration runs a long serial loop. */
  hasLongIterations: boolean;
}

/** Whether the loop's iterations each have a copy of their own of a variable. */
export function isPrivateIn({ sharing, nest }: LoopPlan, name: string): boolean {
  return (
    sharing.private.includes(name) ||
    sharing.firstprivate.includes(name) ||
    nest.some((loop) => counterOf(loop) === name)
  );
}

const LEVELS: Level[] = ['teams', 'threads', 'lanes'];
/** An unmarked inner loop with fewer iterations than this would leave most lanes idle. */
const FEWEST_LANE_ITERATIONS = 32;

const isIdle = (step: Step): boolean => step.kind === 'plain' && !step.jump && step.accesses.length === 0;

function soleInnerLoop(loop: Step, isFortran: boolean): Step | undefined {
  const all = statementsOf(loop.children);
  const inside = isFortran && all.length > 1 ? all.filter((step) => !isIdle(step)) : all;
  return inside.length === 1 && inside[0].range ? inside[0] : undefined;
}

function multiplies(expression: Expression, name: string): boolean {
  const words = wordsOf(expression);
  return words.some((word, at) => word === name && (words[at - 1]?.endsWith('*') || words[at + 1]?.startsWith('*')));
}

const isAmong = ({ path }: Access, others: readonly Access[]): boolean => others.some((other) => other.path === path);
const bodyOf = (nest: readonly Step[]): readonly Step[] => nest[nest.length - 1].children;

/** Decides which loops run in parallel, at which levels, and with which private copies. */
export class Planner {
  /** Why each loop that was considered stays serial. */
  readonly obstacles = new Map<Step, string | undefined>();
  private readonly isFortran: boolean;

  constructor(private readonly facts: PlanningFacts) {
    this.isFortran = facts.procedure.language === 'fortran';
  }

  isParallel(loop: Step): boolean {
    if (loop.kind !== 'loop' || this.facts.request(loop).mode === 'serial') return false;
    if (!this.obstacles.has(loop)) this.obstacles.set(loop, this.obstacleOf(loop));
    return this.obstacles.get(loop) === undefined;
  }

  /** Plans the outermost parallel loops among the statements. */
  planAll(steps: readonly Step[], top: Level): readonly LoopPlan[] {
    return flatMapped(steps, (step) => {
      const plan = this.isCandidate(step, top) && this.plan(step, top);
      return plan ? [plan] : this.planAll(step.children, top);
    });
  }

  /** `top` is the coarsest level that is free. */
  plan(loop: Step, top: Level): LoopPlan | undefined {
    if (loop.inline || !this.isParallel(loop)) return undefined;
    const { facts } = this;
    const nest = this.nestOf(loop, top);
    const sharing = sharingOf(nest, facts);
    const body = bodyOf(nest);
    const innerLoops = descendantsOf(body).filter(({ kind }) => kind === 'loop');
    const below = top === 'lanes' || innerLoops.length === 0 ? NOTHING : this.candidates(body);
    const needsThreads = below.some(
      (one) =>
        facts.request(one).levels.includes('threads') ||
        this.candidates(bodyOf(this.nestOf(one, 'threads'))).length > 0,
    );
    const innerTop = top === 'teams' && needsThreads ? 'threads' : 'lanes';
    const inner = below.length > 0 ? this.planAll(body, innerTop) : NOTHING;
    const levels = LEVELS.slice(
      LEVELS.indexOf(top),
      inner.length > 0 ? LEVELS.indexOf(innerTop) : this.fitsLanes(nest, sharing) ? 3 : 2,
    );
    if (levels.length === 0) return undefined;
    innerLoops.forEach((step) => {
      if (!inner.some((plan) => plan.nest[0].contains(step.start))) this.takeOverCopies(step, loop, sharing);
    });
    return {
      nest,
      levels,
      sharing,
      inner,
      hasLongRows: hasLongRows(nest, facts),
      hasLongIterations:
        levels.length === LEVELS.length &&
        innerLoops.length > 0 &&
        holdsLongLoop(nest[nest.length - 1], facts.procedure),
    };
  }

  /** The private arrays that a serial inner loop asks for are made by the parallel loop round it. */
  private takeOverCopies(inner: Step, loop: Step, sharing: Sharing): void {
    this.facts.request(inner).private.forEach((name) => {
      const isOuter = (access: Access): boolean =>
        access.name === name && !isScalar(access) && !isDeclaredIn(access, loop);
      if (inner.allAccesses.some(isOuter)) sharing.private.push(name);
    });
  }

  private candidates(steps: readonly Step[]): readonly Step[] {
    return flatMapped(steps, (step) => (this.isCandidate(step, 'lanes') ? [step] : this.candidates(step.children)));
  }

  private isCandidate(step: Step, top: Level): boolean {
    if (step.kind !== 'loop' || step.inline || step.concurrent) return false;
    return (top !== 'lanes' || this.facts.request(step).isMarked || this.suitsLanes(step)) && this.isParallel(step);
  }

  /** Whether an unmarked loop is long and walks through neighbouring elements. */
  private suitsLanes(loop: Step): boolean {
    const { range, children, start } = loop;
    const bound = range ? spelling(range.bound) : '0';
    if (!range || Number(this.facts.procedure.variable(bound, start)?.literal ?? bound) < FEWEST_LANE_ITERATIONS)
      return false;
    return accessesOf(children).some(({ subscripts }) => {
      const fastest = subscripts.at(this.isFortran ? 0 : -1);
      const isFlat = subscripts.length === 1 && fastest!.to - fastest!.from > 3;
      return (
        (subscripts.length > 1 || isFlat) && mentions(fastest!, range.variable) && !multiplies(fastest!, range.variable)
      );
    });
  }

  private fitsLanes(nest: Step[], { firstprivate, shared, reductions, private: own }: Sharing): boolean {
    if (firstprivate.length + shared.length > 0) return false;
    // gfortran 12 crashes on a collapsed simd nest with a stride.
    if (this.isFortran && nest.length > 1 && nest.some(({ range }) => range!.stride !== 1)) return false;
    return nest[0].allAccesses.every((access) => {
      // GCC keeps a lane's own variables where a GPU has no atomics.
      if (
        this.facts.isAtomic(access) &&
        isScalar(access) &&
        (own.includes(access.name) || isDeclaredIn(access, nest[0]))
      )
        return false;
      if (access.mode !== 'call') return !named(reductions, access.name) || isScalar(access);
      if (choosesReference(access, this.facts.procedure) && !this.facts.takesValues?.(access)) return false;
      return (
        isPureIntrinsic(this.facts.procedure.language, access.name) ||
        nest.some((loop) => this.facts.request(loop).levels.includes('lanes')) ||
        !this.facts.mayBeParallel(access.name)
      );
    });
  }

  private nestOf(loop: Step, top: Level): Step[] {
    const nest = [loop];
    let promised = this.facts.request(loop).collapse - 1;
    for (let next = soleInnerLoop(loop, this.isFortran); next; next = soleInnerLoop(next, this.isFortran)) {
      const stores = loop.allAccesses.filter(writes);
      const isRectangular = next.accesses.every((access) => writes(access) || !isAmong(access, stores));
      if (!isRectangular || (next.concurrent && top !== 'teams')) break;
      const isPromised =
        promised > 0 && this.facts.request(loop).mode === 'independent' && !jumpOutOf(next.children, next);
      if (!isPromised && !(this.isParallel(next) && (promised > 0 || this.isBoundedByMemory(nest.concat(next))))) break;
      nest.push(next);
      promised = Math.max(promised, this.facts.request(next).collapse) - 1;
    }
    return nest;
  }

  /** Compilers count a collapsed nest in the counters' own type, which only an array's size keeps from overflowing. */
  private isBoundedByMemory(nest: Step[]): boolean {
    const sharing = sharingOf(nest, this.facts);
    return accessesOf(bodyOf(nest)).some((access) => {
      if (access.subscripts.length === 0 || sharing.private.includes(access.name) || isDeclaredIn(access, nest[0]))
        return false;
      if (access.mode === 'write' && !this.facts.isAtomic(access)) return true;
      return nest.every((loop) => access.subscripts.some((subscript) => mentions(subscript, counterOf(loop))));
    });
  }

  /** A marked loop's counter is private. Any other keeps its last value, which a parallel loop would lose. */
  private wantedCounter(loop: Step): string | undefined {
    const { facts } = this;
    const isWanted = (step: Step): boolean =>
      !!step.range &&
      !facts.request(step).isMarked &&
      !step.accesses.some((access) => writes(access) && isDeclaredIn(access, loop)) &&
      isReadAfter(step.range.variable, loop, [facts.procedure.body]);
    return facts.request(loop).isMarked ? undefined : loop.descendants.find(isWanted)?.range!.variable;
  }

  private obstacleOf(loop: Step): string | undefined {
    if (!loop.range || changesCounter(loop)) return 'its number of iterations is not known when it starts';
    if (jumpOutOf(loop.children, loop)) return 'a jump leaves it early';
    return this.facts.request(loop).mode === 'independent' ? undefined : this.obstacleToProof(loop);
  }

  private obstacleToProof(loop: Step): string | undefined {
    const { facts } = this;
    const stores = accessesOf(loop.children).filter(writes);
    const moved = !this.isFortran && loop.accesses.find((access) => access.mode === 'read' && isAmong(access, stores));
    if (moved) return `it changes its own bound, \`${moved.path}\``;
    if (holdsGoto(loop)) return 'it holds a `goto`';
    const counter = this.wantedCounter(loop);
    if (counter) return `the last value of \`${counter}\` is needed after the loop`;
    const sharing = sharingOf([loop], facts);
    // Atomic updates commute, but one whose result is read back depends on the order.
    const isCommuting = (access: Access): boolean =>
      stores.some((store) => store.step === access.step && store.path === access.path && facts.isAtomic(store));
    const isSettled = (access: Access): boolean =>
      (sharing.private.includes(access.name) && access.variable?.shape !== 'pointer') ||
      !!named(sharing.reductions, access.name) ||
      isPrivateBelow(access, loop, facts) ||
      isCommuting(access);
    return sharing.obstacle ?? dependenceOf(loop, facts.procedure, isSettled, facts.areApart);
  }
}
