import { isLiveAfter, isReadAfter } from '../loops/flow';
import { flatMapped, groupBy, joined, named, NOTHING, putNamed } from '../loops/lists';
import {
  type Access,
  accessesOf,
  isScalar,
  nameOf,
  type Procedure,
  qualifiedNameOf,
  setsScalar,
  type Step,
  writes,
} from '../loops/model';
import { type LoopRequest, Planner, type PlanningFacts } from '../loops/planner';
import { isAtomicTarget, type Reduction } from '../loops/sharing';
import { type Speller, spellerFor } from '../openmp/directive';
import { encloses } from '../openmp/writer';
import { canTakeValues } from './by-value';
import { hasPath, type Item, readItems } from './items';
import { reductionsOf, requestOf } from './loop-requests';
import { DATA_CLAUSES, enteredItems, visibleItems } from './mappings';
import { Blocked } from './notes';
import { clauseOf, isOne } from './parse';
import type { FilePort, Site } from './site';

export interface LoopPrivate {
  item: Item;
  loop: Step;
}

/** What OpenACC says about the loops and variables of one compute construct, or of a loop in a device routine. */
export class Region implements PlanningFacts {
  readonly procedure: Procedure;
  /** `parallel`, `serial` or `kernels`; undefined in a device routine. */
  readonly kind: string | undefined;
  readonly planner: Planner;
  readonly inside: readonly Site[];
  /** The directives that govern a loop, the construct's own included. */
  readonly loopSites: readonly Site[];
  readonly accesses: readonly Access[];
  readonly visible: readonly Item[];
  /** The private and firstprivate items of the construct itself. */
  readonly own: Item[] = [];
  /** Loops that must stay serial although the source calls them parallel, with the reason. */
  readonly heldBack = new Map<Step, string>();
  readonly spell: Speller;
  readonly hasOneGang: boolean;
  private readonly reductions: readonly Reduction[];
  private readonly atomics: readonly Site[];
  private readonly requests = new Map<Step, LoopRequest>();
  private enteredEarlier: readonly Item[] | undefined = undefined;
  private pointers: readonly Item[] | undefined = undefined;
  private privates: readonly LoopPrivate[] | undefined = undefined;

  constructor(
    readonly site: Site,
    readonly file: FilePort,
  ) {
    const { directive } = site;
    this.procedure = site.procedure!;
    this.kind = directive.compute;
    // Directives that an `#if` offers in place of this one govern the same loops.
    this.inside = file
      .sitesIn(site.procedure)
      .filter(({ start }) => encloses(site, start) && !file.conditionals.exclusive(site.start, start));
    const loopSites = this.inside.filter((one) => one.directive.isLoop);
    if (directive.isLoop) loopSites.unshift(site);
    this.loopSites = loopSites;
    this.accesses = accessesOf(site.steps);
    this.visible = visibleItems(site, file, DATA_CLAUSES);
    this.atomics = this.inside.filter((one) => one.directive.name === 'atomic');
    this.spell = file.isFortran ? spellerFor(file, site.start, site.to) : (name) => this.qualified(name);
    this.hasOneGang = isOne(directive, 'num_gangs');
    const privates = directive.isLoop ? NOTHING : readItems(site, file, 'private');
    joined(privates, readItems(site, file, 'firstprivate')).forEach((item) => putNamed(this.own, item));
    this.reductions = reductionsOf([site], file);
    this.planner = new Planner(this);
  }

  sitesOf(loop: Step): Site[] {
    return this.loopSites.filter(({ steps }) => steps[0] === loop);
  }

  /** The private items of every loop directive, each with its loop. */
  get loopPrivates(): readonly LoopPrivate[] {
    return (this.privates ??= flatMapped(this.loopSites, (site) =>
      readItems(site, this.file, 'private').map((item) => ({ item, loop: site.steps[0] })),
    ));
  }

  /** What earlier `enter data` directives of the procedure name. */
  get entered(): readonly Item[] {
    return (this.enteredEarlier ??= enteredItems(this.site, this.file));
  }

  get devicePointers(): readonly Item[] {
    return (this.pointers ??= visibleItems(this.site, this.file, 'deviceptr'));
  }

  request(loop: Step): LoopRequest {
    let request = this.requests.get(loop);
    if (!request) this.requests.set(loop, (request = requestOf(loop, this.sitesOf(loop), this.site, this.file)));
    return request;
  }

  holdBack(loop: Step, reason: string): void {
    this.heldBack.set(loop, reason);
    this.requests.set(loop, { ...this.request(loop), mode: 'serial' });
  }

  reduction(name: string): Reduction | undefined {
    return named(this.reductions, name);
  }

  isAtomic(access: Access): boolean {
    if (this.atomics.length === 0) return false;
    const site = this.atomics.find((one) => encloses(one, access.step.start));
    if (!site || clauseOf(site.directive, 'read')) return false;
    return isAtomicTarget(access, accessesOf(site.steps), !!clauseOf(site.directive, 'capture'));
  }

  takesValues(call: Access): boolean {
    return canTakeValues(call, this.file);
  }

  mayBeParallel(): boolean {
    return this.file.facts.hasParallelRoutines;
  }

  /** Whether the device holds a scalar's current value, because some data clause has put it there. */
  isOnDevice({ name, variable }: Access): boolean {
    if (named(this.own, name) || variable?.constant || variable?.shape === 'pointer') return false;
    if (variable?.storage === 'member' || hasPath(this.visible, name)) return true;
    // A name with no declaration in sight may be a macro, which no clause can list.
    if (!variable || variable.storage === 'local') return this.kind === 'kernels' && hasPath(this.entered, name);
    const { facts } = this.file;
    if (this.kind === 'kernels' && facts.enteredNames.has(name.toLowerCase())) return true;
    return facts.declaredNames.has(name.toLowerCase()) && this.file.isDeclared(name, this.procedure);
  }

  /** Whether what the region leaves in a scalar is seen outside it. In `parallel` and `serial`, most are firstprivate. */
  escapes(access: Access): boolean {
    const { name } = access;
    if (named(this.own, name) || this.isPrivateToLoop(access)) return false;
    if (!this.kind || this.kind === 'kernels' || this.reduction(name) || this.isOnDevice(access)) return true;
    return this.loopSites.some(
      ({ steps }) => named(this.request(steps[0]).reductions, name) && !this.isSetBefore(name, steps[0]),
    );
  }

  isWanted(access: Access, step: Step): boolean {
    if (isReadAfter(access.name, step, this.site.steps)) return true;
    return this.escapes(access) && (this.isOnDevice(access) || isLiveAfter(access, step, this.procedure));
  }

  isGuarded(step: Step, loop: Step): boolean {
    const { conditionals } = this.file;
    return conditionals.innermost(step.start) !== conditionals.innermost(loop.start);
  }

  /** Whether the host may hold the region's own copy of a scalar in the original variable, which nothing reads afterwards. */
  mayBorrow(access: Access): boolean {
    const { steps } = this.site;
    const { variable, name } = access;
    if (variable && encloses(this.site, variable.offset)) return true;
    const isCounter = this.accesses.every((one) => one.name !== name || !writes(one) || one.step.kind === 'loop');
    const isLocal = variable ? variable.storage === 'local' : this.procedure.hasImplicitLocals;
    return (isCounter || isLocal) && !isReadAfter(name, steps.at(-1)!, [this.procedure.body], steps);
  }

  private qualified(name: string): string {
    const access = named(this.accesses, name);
    return access ? qualifiedNameOf(access) : name;
  }

  private isPrivateToLoop({ name, step }: Access): boolean {
    for (let outer: Step | undefined = step; outer && outer.start > this.site.start; outer = outer.parent) {
      if (outer.kind === 'loop' && this.request(outer).private.includes(name)) return true;
    }
    return false;
  }

  /** Whether a marked loop round this one starts the reduction afresh, so that it is that loop's own temporary. */
  private isSetBefore(name: string, loop: Step): boolean {
    const outer = this.loopSites.map(({ steps }) => steps[0]).filter((one) => one !== loop && one.contains(loop.start));
    return outer.some((one) =>
      one.allAccesses.some(
        (access) =>
          access.name === name && isScalar(access) && access.mode === 'write' && access.step.start < loop.start,
      ),
    );
  }
}

/** The analysis knows a variable by its last name, so it would take `a::x` for `b::x`. */
export function assertNamesDiffer({ accesses }: Region): void {
  if (!accesses.some(({ tokens, at }) => tokens.at(at - 1) === '::')) return;
  const data = accesses.filter(({ mode }) => mode !== 'call');
  for (const twins of groupBy(data, nameOf).values()) {
    const [one, other] = new Set(twins.map(qualifiedNameOf));
    if (other && twins.some(setsScalar)) throw new Blocked(`It uses both \`${one}\` and \`${other}\`, and sets one.`);
  }
}

export function assertOnlyLoopsInside({ children }: Site): void {
  children.forEach((child) => {
    const { name } = child.directive;
    if (name !== 'loop' && name !== 'atomic' && name !== 'cache')
      throw new Blocked(`\`${name}\` cannot stand inside a target region.`);
    assertOnlyLoopsInside(child);
  });
}
