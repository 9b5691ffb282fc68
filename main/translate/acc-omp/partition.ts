import { type ArrayLoops, arrayLoopsOf } from '../loops/array-syntax';
import { jumpOutOf } from '../loops/flow';
import { isPureIntrinsic } from '../loops/intrinsics';
import { flatMapped, named, NOTHING } from '../loops/lists';
import { type Access, accessesOf, isScalar, setsScalar, type Step, writes } from '../loops/model';
import { isPrivateIn, type LoopPlan } from '../loops/planner';
import { wordSet } from '../syntax/spans';
import { hasPath } from './items';
import { itemsAround } from './mappings';
import { testsPresence } from './optional-arguments';
import type { Region } from './region';

const LEAVES_UNSET = wordSet('create copyout');

/** What becomes one target region. */
export interface Part {
  /** A parallel loop nest, an array assignment, or statements that one thread runs. */
  kind: 'loop' | 'array' | 'serial';
  steps: readonly Step[];
  /** The outermost parallel loops in it. */
  plans: readonly LoopPlan[];
  arrayLoops: ArrayLoops | undefined;
}

export interface Partition {
  parts: readonly Part[];
  /** Those of all the parts. */
  plans: readonly LoopPlan[];
  /** Whether any statement of the construct is left for the host to run. */
  hasHostCode: boolean;
  /** Array assignments that stay on one thread, with the reason. */
  serialArrays: readonly SerialArray[];
}

interface SerialArray {
  step: Step;
  reason: string;
}

const serialPart = (steps: readonly Step[]): Part => ({ kind: 'serial', steps, plans: NOTHING, arrayLoops: undefined });
const isParallel = ({ kind }: Part): boolean => kind !== 'serial';

/**
 * Splits a compute construct so that each parallel loop nest gets the whole device, and is complete before what follows.
 * The host runs the loops and branches round the nests, and statements that touch only its own scalars.
 */
class Splitter {
  hasHostCode = false;
  readonly serialArrays: SerialArray[] = [];

  constructor(private readonly region: Region) {}

  /** Undefined if the statements cannot be taken apart. */
  split(steps: readonly Step[]): readonly Part[] | undefined {
    const { conditionals } = this.region.file;
    const parts: Part[] = [];
    const runs: Step[][] = [];
    let run: Step[] | undefined;
    steps.forEach((step) => {
      const parallel = this.parallelParts(step);
      if (run && conditionals.innermost(run[0].start) !== conditionals.innermost(step.start)) run = undefined;
      if (parallel) {
        parallel.forEach((part) => parts.push(part));
        run = undefined;
      } else if (
        (!run || step.declares || step.names || jumpOutOf([step])) &&
        this.hostMayRun(step.allAccesses, false)
      ) {
        this.hasHostCode = true;
        run = undefined;
      } else if (run) run.push(step);
      else {
        runs.push((run = [step]));
        parts.push(serialPart(run));
      }
    });
    const isTrapped = (inside: Step[]): boolean =>
      !!jumpOutOf(inside) || (inside.some(({ declares }) => declares) && inside.at(-1) !== steps.at(-1));
    return runs.some(isTrapped) ? undefined : parts;
  }

  private parallelParts(step: Step): readonly Part[] | undefined {
    const { region } = this;
    const { isFortran, text } = region.file;
    const plan = step.kind === 'loop' && region.planner.plan(step, 'teams');
    if (plan) {
      // flang works out the bounds of a combined construct on the host.
      const hasDeviceBounds =
        isFortran && plan.nest.some(({ accesses }) => accesses.some((one) => this.isSetByDevice(one)));
      return hasDeviceBounds ? undefined : [{ kind: 'loop', steps: [step], plans: [plan], arrayLoops: undefined }];
    }
    const arrayLoops = arrayLoopsOf(step, region.procedure);
    if (typeof arrayLoops === 'object' && this.mayRunAsLoops(step, arrayLoops))
      return [{ kind: 'array', steps: [step], plans: NOTHING, arrayLoops }];
    const isMasked = isFortran && /^(?:\w+\s*:\s*)?(?:where|forall)\b/i.test(text.slice(step.start, step.start + 80));
    const reason = isMasked ? 'it is a `where` or `forall`' : arrayLoops;
    if (typeof reason === 'string') this.serialArrays.push({ step, reason });
    if (step.children.length === 0 || isMasked || step.catchesBreak || step.children.some(({ inline }) => inline))
      return undefined;
    return this.hostMayRun(step.accesses, true) ? this.partsInside(step) : undefined;
  }

  private mayRunAsLoops(step: Step, { counters, reduction }: ArrayLoops): boolean {
    if (step.accesses.some(testsPresence)) return false;
    if (step.names || (reduction?.start && !this.hostMayRun(step.accesses.slice(-1), false))) return false;
    const limits = counters.map(({ first, last }) => `${first} ${last}`.toLowerCase().replace(/[lu]bound\(.*?,/g, ''));
    const names: readonly string[] = limits.join().match(/\w+/g) ?? NOTHING;
    return !step.accesses.some((access) => names.includes(access.name) && this.isSetByDevice(access));
  }

  /** The parts of a block, or of a loop or branch that the host runs; undefined if none is parallel. */
  private partsInside(step: Step): readonly Part[] | undefined {
    const hadHostCode = this.hasHostCode;
    const sides =
      step.kind === 'block' ? [this.split(step.children)] : step.children.map((child) => this.split([child]));
    const parts = sides.includes(undefined) ? NOTHING : flatMapped(sides, (side) => side!);
    // A target region cannot hold the labelled statement that ends a loop round it.
    const endsLoop = ({ kind, steps }: Part): boolean =>
      kind === 'serial' && step.kind !== 'block' && !!steps.at(-1)!.names && steps.at(-1)!.end === step.end;
    const isSplit = parts.some(isParallel) && !parts.some(endsLoop);
    this.hasHostCode = isSplit ? this.hasHostCode || step.kind !== 'block' : hadHostCode;
    return isSplit ? parts : undefined;
  }

  /** Whether the device's copy of what is read may be newer than the host's. */
  private isSetByDevice(access: Access): boolean {
    const { region } = this;
    if (access.mode !== 'read' || (isScalar(access) && !region.isOnDevice(access))) return false;
    const { site, file } = region;
    const isStore = (other: Access): boolean => other.path === access.path && writes(other);
    return (
      hasPath(itemsAround(site, file, LEAVES_UNSET), access.path) ||
      file
        .sitesIn(region.procedure)
        .some(({ directive, steps }) => directive.compute && accessesOf(steps).some(isStore))
    );
  }

  private hostMayRun(accesses: readonly Access[], isControl: boolean): boolean {
    const { region } = this;
    return accesses.every((access) => {
      if (access.mode === 'call') return isPureIntrinsic(region.procedure.language, access.name);
      // The address of the host's copy is of no use to the device.
      if (region.isAtomic(access) || (access.mode === 'maybe' && !region.file.isFortran)) return false;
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

export function isPrivateInPart({ kind, plans }: Part, name: string): boolean {
  return kind === 'loop' && isPrivateIn(plans[0], name);
}

function isResult(access: Access, part: Part, region: Region, isAlone: boolean): boolean {
  const { name, variable, step } = access;
  if (part.kind === 'loop')
    return !isPrivateIn(part.plans[0], name) && (!region.isAtomic(access) || region.isWanted(access, part.steps[0]));
  if (step.kind === 'loop' && (variable?.storage !== 'local' || region.sitesOf(step).length > 0)) return false;
  if (isAlone) return region.escapes(access);
  return (step.kind !== 'loop' && region.escapes(access)) || part.steps.some((one) => region.isWanted(access, one));
}

/** The scalars that a part hands back to the host, for the parts after it or for good. */
export function resultsOf(part: Part, region: Region, isAlone: boolean): Access[] {
  const results: Access[] = [];
  accessesOf(part.steps)
    .filter(setsScalar)
    .forEach((access) => {
      const isOuter = !access.variable || access.variable.offset < part.steps[0].start;
      if (isOuter && !named(results, access.name) && isResult(access, part, region, isAlone)) results.push(access);
    });
  return results;
}

export function partition(region: Region): Partition {
  const { site, planner } = region;
  const splitter = new Splitter(region);
  const split = region.kind === 'serial' || region.hasOneGang ? undefined : splitter.split(site.steps);
  // An address that one target region works out means nothing to the host, or to the next region.
  const mayPassHost = (access: Access): boolean =>
    access.variable?.shape !== 'pointer' && (region.escapes(access) || region.mayBorrow(access));
  const keepsHostScalars = (part: Part): boolean => resultsOf(part, region, false).every(mayPassHost);
  const isSplit = !!split && split.some(isParallel) && split.every(keepsHostScalars);
  const parts = isSplit ? split : [serialPart(site.steps)];
  const plans = flatMapped(parts, (part) => {
    if (part.kind === 'serial') part.plans = planner.planAll(part.steps, 'threads');
    return part.plans;
  });
  return { parts, plans, hasHostCode: isSplit && splitter.hasHostCode, serialArrays: splitter.serialArrays };
}
