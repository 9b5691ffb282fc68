import { type ArrayLoops, arrayLoopsOf } from '../loops/array-syntax';
import { jumpOutOf } from '../loops/flow';
import { isPureIntrinsic } from '../loops/intrinsics';
import { type Access, accessesOf, isScalar, type Step, writes } from '../loops/model';
import type { LoopPlan } from '../loops/planner';
import { readItems } from './items';
import { isCompute } from './parse';
import type { Region } from './region';
import { sitesAbove } from './site';

/** What becomes one target region. */
export type Part =
  | { kind: 'loop'; steps: Step[]; plan: LoopPlan }
  | { kind: 'array'; steps: Step[]; loops: ArrayLoops }
  | { kind: 'serial'; steps: Step[]; plans: LoopPlan[] };

export interface Partition {
  parts: Part[];
  /** Whether any statement of the construct is left for the host to run. */
  hasHostCode: boolean;
  /** Array assignments that stay on one thread, with the reason. */
  serialArrays: Map<Step, string>;
}

/**
 * Splits a compute construct so that each parallel loop nest gets the whole device, and is complete before what follows.
 * The host runs the loops and branches round the nests, and statements that touch only its own scalars.
 */
class Splitter {
  hasHostCode = false;
  readonly serialArrays = new Map<Step, string>();

  constructor(private readonly region: Region) {}

  /** Undefined if the statements cannot be taken apart. */
  split(steps: readonly Step[]): Part[] | undefined {
    const parts: Part[] = [];
    let run: Step[] | undefined;
    for (const step of steps) {
      const parallel = this.parallelParts(step);
      const { conditionals } = this.region.file;
      if (run && conditionals.innermost(run[0].start) !== conditionals.innermost(step.start)) run = undefined;
      if (parallel) {
        parts.push(...parallel);
        run = undefined;
      } else if ((!run || step.declares || jumpOutOf([step])) && this.hostMayRun(step.allAccesses, false)) {
        this.hasHostCode = true;
        run = undefined;
      } else if (run) run.push(step);
      else parts.push({ kind: 'serial', steps: (run = [step]), plans: [] });
    }
    const isTrapped = ({ kind, steps: inside }: Part): boolean =>
      kind === 'serial' &&
      inside[0].parent === steps[0].parent &&
      (!!jumpOutOf(inside) || (inside.some(({ declares }) => declares) && inside.at(-1) !== steps.at(-1)));
    return parts.some(isTrapped) ? undefined : parts;
  }

  private parallelParts(step: Step): Part[] | undefined {
    const { region } = this;
    const plan = step.kind === 'loop' && region.planner.plan(step, 'teams');
    if (plan) {
      // flang works out the bounds of a combined construct on the host.
      const bounds = plan.nest.flatMap(({ accesses }) => accesses);
      return region.file.isFortran && bounds.some((access) => this.isSetByDevice(access))
        ? undefined
        : [{ kind: 'loop', steps: [step], plan }];
    }
    const loops = arrayLoopsOf(step, region.procedure);
    if (typeof loops === 'string') this.serialArrays.set(step, loops);
    else if (loops && !step.names && (!loops.reduction?.start || this.hostMayRun(step.accesses.slice(-1), false))) {
      const bounds = loops.counters.flatMap(
        ({ first, last }) =>
          `${first} ${last}`
            .toLowerCase()
            .replace(/[lu]bound\(.*?,/g, '')
            .match(/\w+/g) ?? [],
      );
      if (!step.accesses.some((access) => bounds.includes(access.name) && this.isSetByDevice(access)))
        return [{ kind: 'array', steps: [step], loops }];
    }

    const isMasked =
      region.file.isFortran &&
      /^(?:\w+\s*:\s*)?(?:where|forall)\b/i.test(region.file.text.slice(step.start, step.start + 80));
    if (isMasked) this.serialArrays.set(step, 'it is a `where` or `forall`');
    if (step.children.length === 0 || isMasked || step.catchesBreak || step.children.some(({ inline }) => inline))
      return undefined;
    const hadHostCode = this.hasHostCode;
    const groups = step.kind === 'block' ? [step.children] : step.children.map((child) => [child]);
    const inner = this.hostMayRun(step.accesses, true) ? groups.map((group) => this.split(group)) : [undefined];
    if (!inner.includes(undefined) && inner.flat().some((part) => part!.kind !== 'serial')) {
      this.hasHostCode ||= step.kind !== 'block';
      return inner.flat() as Part[];
    }
    this.hasHostCode = hadHostCode;
    return undefined;
  }

  /** Whether the device's copy of what is read may be newer than the host's. */
  private isSetByDevice(access: Access): boolean {
    const { region } = this;
    if (access.mode !== 'read' || (isScalar(access) && !region.isOnDevice(access))) return false;
    const { site, file } = region;
    const regions = file.sitesIn(region.procedure).filter(({ directive }) => isCompute(directive));
    const isCreated = [site, ...sitesAbove(site)].some((one) =>
      readItems(one, file, /^(?:create|copyout)$/).some(({ path }) => path === access.path),
    );
    return (
      isCreated ||
      regions.some(({ steps }) => accessesOf(steps).some((other) => other.path === access.path && writes(other)))
    );
  }

  private hostMayRun(accesses: readonly Access[], isControl: boolean): boolean {
    const { region } = this;
    return accesses.every((access) => {
      if (access.mode === 'call') return isPureIntrinsic(region.procedure.language, access.name);
      if (region.isAtomic(access)) return false;
      if (!isScalar(access) || region.isOnDevice(access)) {
        return (
          isControl &&
          access.mode === 'read' &&
          access.subscripts.length === 0 &&
          access.leaf?.shape === 'scalar' &&
          !this.isSetByDevice(access)
        );
      }
      return !writes(access) || region.escapes(access) || region.mayBorrow(access);
    });
  }
}

/** The scalars that a part hands back to the host, for the parts after it or for good. */
export function resultsOf(part: Part, region: Region, isAlone: boolean): Access[] {
  const results = new Map<string, Access>();
  for (const access of accessesOf(part.steps)) {
    const { name, variable } = access;
    if (
      !writes(access) ||
      !isScalar(access) ||
      results.has(name) ||
      (variable && variable.offset >= part.steps[0].start)
    )
      continue;
    let isResult: boolean;
    if (part.kind === 'loop') {
      const { sharing } = part.plan;
      const isPrivate =
        sharing.private.has(name) ||
        sharing.firstprivate.has(name) ||
        part.plan.nest.some(({ range }) => range!.variable === name);
      isResult = !isPrivate && (!region.isAtomic(access) || region.isWanted(access, part.steps[0]));
    } else if (
      access.step.kind === 'loop' &&
      (region.sitesOf(access.step).length > 0 || variable?.storage !== 'local')
    ) {
      isResult = false;
    } else {
      isResult = isAlone ? region.escapes(access) : part.steps.some((step) => region.isWanted(access, step));
    }
    if (isResult) results.set(name, access);
  }
  return [...results.values()];
}

export function partition(region: Region): Partition {
  const { site, planner } = region;
  const splitter = new Splitter(region);
  const parts = region.kind === 'serial' || region.hasOneGang ? undefined : splitter.split(site.steps);
  const { hasHostCode, serialArrays } = splitter;
  const keepsHostScalars = (part: Part): boolean =>
    resultsOf(part, region, false).every((access) => region.escapes(access) || region.mayBorrow(access));
  const isSplit = parts?.some(({ kind }) => kind !== 'serial') && parts.every(keepsHostScalars);
  const chosen: Part[] = isSplit ? parts! : [{ kind: 'serial', steps: site.steps, plans: [] }];
  for (const part of chosen) if (part.kind === 'serial') part.plans = planner.planAll(part.steps, 'threads');
  return { parts: chosen, hasHostCode: !!isSplit && hasHostCode, serialArrays };
}
