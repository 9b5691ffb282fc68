import { mentions, spelling } from '../syntax/spans';
import { dependenceOf } from './dependence';
import { isReadAfter, jumpOutOf } from './flow';
import { concurrentOf } from './fortran-steps';
import { isPureIntrinsic } from './intrinsics';
import {
  type Access,
  accessesOf,
  isDeclaredIn,
  isScalar,
  type Procedure,
  statementsOf,
  type Step,
  writes,
} from './model';
import { hasLongRows, holdsLongLoop } from './rows';
import { type Reduction, type Sharing, sharingOf } from './sharing';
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
  private: ReadonlySet<string>;
  reductions: ReadonlyMap<string, Reduction>;
}

export interface PlanningFacts {
  procedure: Procedure;
  request(loop: Step): LoopRequest;
  /** A reduction that the construct round all the loops declares. */
  reduction(name: string): Reduction | undefined;
  isAtomic(access: Access): boolean;
  isWanted(access: Access, loop: Step): boolean;
  /** Whether a procedure may hold parallel loops of its own. */
  mayBeParallel(name: string): boolean;
  /** Whether two arrays are known not to overlap, although their declarations allow it. */
  areApart?: (store: Access, other: Access) => boolean;
}

export interface LoopPlan {
  /** The loop, and those that are collapsed into it. */
  nest: Step[];
  levels: Level[];
  sharing: Sharing;
  inner: LoopPlan[];
  hasLongRows?: boolean;
  /** It has the whole device, and each iteration runs a long serial loop. */
  hasLongIterations?: boolean;
}

const LEVELS: Level[] = ['teams', 'threads', 'lanes'];
/** An unmarked inner loop with fewer iterations than this would leave most lanes idle. */
const FEWEST_LANE_ITERATIONS = 32;

function soleInnerLoop(loop: Step, isFortran: boolean): Step | undefined {
  const isIdle = (step: Step): boolean =>
    isFortran && step.kind === 'plain' && !step.jump && step.accesses.length === 0;
  const inside = statementsOf(loop.children).filter((step) => !isIdle(step));
  return inside.length === 1 && inside[0].range ? inside[0] : undefined;
}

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
  planAll(steps: readonly Step[], top: Level): LoopPlan[] {
    return steps.flatMap(
      (step) => (this.isCandidate(step, top) && this.plan(step, top)) || this.planAll(step.children, top),
    );
  }

  /** `top` is the coarsest level that is free. */
  plan(loop: Step, top: Level): LoopPlan | undefined {
    if (loop.inline || !this.isParallel(loop)) return undefined;
    const nest = this.nestOf(loop, top);
    const sharing = this.sharingOf(nest);
    const body = nest.at(-1)!.children;
    const below = top === 'lanes' ? [] : this.candidates(body);
    const needsThreads = below.some(
      (one) =>
        this.facts.request(one).levels.includes('threads') ||
        this.candidates(this.nestOf(one, 'threads').at(-1)!.children).length > 0,
    );
    const innerTop = top === 'teams' && needsThreads ? 'threads' : 'lanes';
    const inner = below.length > 0 ? this.planAll(body, innerTop) : [];
    const levels = LEVELS.slice(
      LEVELS.indexOf(top),
      inner.length > 0 ? LEVELS.indexOf(innerTop) : this.fitsLanes(nest, sharing) ? 3 : 2,
    );
    if (levels.length === 0) return undefined;

    // Copies that serial inner loops ask for are made here.
    for (const step of body.flatMap((one) => one.descendants())) {
      if (step.kind !== 'loop' || inner.some((plan) => plan.nest[0].contains(step.start))) continue;
      for (const name of this.facts.request(step).private) {
        const isOuter = (access: Access): boolean =>
          access.name === name && !isScalar(access) && !loop.contains(access.variable?.offset ?? -1);
        if (step.allAccesses.some(isOuter)) sharing.private.add(name);
      }
    }
    const { facts } = this;
    return {
      nest,
      levels,
      sharing,
      inner,
      hasLongRows: hasLongRows(nest, facts.procedure, (one) => facts.request(one)),
      hasLongIterations: levels.length === LEVELS.length && holdsLongLoop(nest.at(-1)!, facts.procedure),
    };
  }

  private candidates(steps: readonly Step[]): Step[] {
    return steps.flatMap((step) => (this.isCandidate(step, 'lanes') ? [step] : this.candidates(step.children)));
  }

  private isCandidate(step: Step, top: Level): boolean {
    if (step.kind !== 'loop' || step.inline || concurrentOf.has(step)) return false;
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
        (subscripts.length > 1 || isFlat) &&
        mentions(fastest!, range.variable) &&
        !new RegExp(`\\b${range.variable}\\*|\\*${range.variable}\\b`).test(spelling(fastest!))
      );
    });
  }

  private fitsLanes(nest: Step[], { firstprivate, shared, reductions }: Sharing): boolean {
    if (firstprivate.size + shared.size > 0) return false;
    // gfortran 12 crashes on a collapsed simd nest with a stride.
    if (this.isFortran && nest.length > 1 && nest.some(({ range }) => range!.stride !== 1)) return false;
    const asksForLanes = nest.some((loop) => this.facts.request(loop).levels.includes('lanes'));
    return nest[0].allAccesses.every((access) => {
      if (access.mode !== 'call') return !reductions.has(access.name) || isScalar(access);
      return (
        asksForLanes ||
        isPureIntrinsic(this.facts.procedure.language, access.name) ||
        !this.facts.mayBeParallel(access.name)
      );
    });
  }

  private nestOf(loop: Step, top: Level): Step[] {
    const nest = [loop];
    let promised = this.facts.request(loop).collapse - 1;
    for (let next = soleInnerLoop(loop, this.isFortran); next; next = soleInnerLoop(next, this.isFortran)) {
      const changing = new Set(loop.allAccesses.filter(writes).map(({ path }) => path));
      const isRectangular = next.accesses.every((access) => writes(access) || !changing.has(access.path));
      if (!isRectangular || (concurrentOf.has(next) && top !== 'teams')) break;
      const isPromised =
        promised > 0 && this.facts.request(loop).mode === 'independent' && !jumpOutOf(next.children, next);
      if (!isPromised && !(this.isParallel(next) && (promised > 0 || this.isBoundedByMemory([...nest, next])))) break;
      nest.push(next);
      promised = Math.max(promised, this.facts.request(next).collapse) - 1;
    }
    return nest;
  }

  /** Compilers count a collapsed nest in the counters' own type, which only an array's size keeps from overflowing. */
  private isBoundedByMemory(nest: Step[]): boolean {
    const sharing = this.sharingOf(nest);
    return accessesOf(nest.at(-1)!.children).some((access) => {
      if (
        access.subscripts.length === 0 ||
        sharing.private.has(access.name) ||
        nest[0].contains(access.variable?.offset ?? -1)
      )
        return false;
      if (access.mode === 'write' && !this.facts.isAtomic(access)) return true;
      return nest.every(({ range }) => access.subscripts.some((subscript) => mentions(subscript, range!.variable)));
    });
  }

  private isPrivateBelow({ name, step }: Access, loop: Step): boolean {
    for (let inner: Step | undefined = step; inner && inner !== loop; inner = inner.parent) {
      if (inner.kind === 'loop' && this.facts.request(inner).private.has(name)) return true;
    }
    return false;
  }

  private sharingOf(nest: Step[]): Sharing {
    const { facts } = this;
    const requests = nest.map((loop) => facts.request(loop));
    return sharingOf(nest, {
      procedure: facts.procedure,
      private: new Set(requests.flatMap((request) => [...request.private])),
      reductions: new Map(
        requests.flatMap((request, depth) =>
          [...request.reductions].filter(
            ([name]) => !requests.slice(0, depth).some((outer) => outer.private.has(name)),
          ),
        ),
      ),
      impliedReduction: (name) => this.impliedReduction(name, nest[0]),
      isPrivateBelow: (access) => this.isPrivateBelow(access, nest[0]),
      isAtomic: facts.isAtomic,
      isWanted: (access) => facts.isWanted(access, nest[0]),
    });
  }

  private impliedReduction(name: string, loop: Step): Reduction | undefined {
    const related = loop.descendants();
    for (let outer = loop.parent; outer; outer = outer.parent) related.push(outer);
    const declared = related.map((step) =>
      step.kind === 'loop' ? this.facts.request(step).reductions.get(name) : undefined,
    );
    return declared.find(Boolean) ?? this.facts.reduction(name);
  }

  /** A marked loop's counter is private. Any other keeps its last value, which a parallel loop would lose. */
  private wantedCounter(loop: Step): string | undefined {
    const { facts } = this;
    const isWanted = (step: Step): boolean =>
      !!step.range &&
      !facts.request(step).isMarked &&
      !step.accesses.some((access) => writes(access) && isDeclaredIn(access, loop)) &&
      isReadAfter(step.range.variable, loop, [facts.procedure.body]);
    return facts.request(loop).isMarked ? undefined : loop.descendants().find(isWanted)?.range!.variable;
  }

  private obstacleOf(loop: Step): string | undefined {
    if (!loop.range || changesCounter(loop)) return 'its number of iterations is not known when it starts';
    if (jumpOutOf(loop.children, loop)) return 'a jump leaves it early';
    if (this.facts.request(loop).mode === 'independent') return undefined;
    const stores = loop.children.flatMap((child) => child.allAccesses.filter(writes));
    const moved = loop.accesses.find(
      (access) => access.mode === 'read' && stores.some(({ path }) => path === access.path),
    );
    if (moved && !this.isFortran) return `it changes its own bound, \`${moved.path}\``;
    if (loop.descendants().some(({ jump }) => jump?.kind === 'goto')) return 'it holds a `goto`';
    const counter = this.wantedCounter(loop);
    if (counter) return `the last value of \`${counter}\` is needed after the loop`;
    const sharing = this.sharingOf([loop]);
    // Atomic updates commute, but one whose result is read back depends on the order.
    const isCommuting = (access: Access): boolean =>
      stores.some((store) => store.path === access.path && store.step === access.step && this.facts.isAtomic(store));
    const isSettled = (access: Access): boolean =>
      (sharing.private.has(access.name) && access.variable?.shape !== 'pointer') ||
      sharing.reductions.has(access.name) ||
      this.isPrivateBelow(access, loop) ||
      isCommuting(access);
    return sharing.obstacle ?? dependenceOf(loop, this.facts.procedure, isSettled, this.facts.areApart);
  }
}
