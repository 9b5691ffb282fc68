import { isLiveAfter, isReadAfter } from '../loops/flow';
import { concurrentOf } from '../loops/fortran-steps';
import { type Access, accessesOf, isScalar, type Procedure, type Step, writes } from '../loops/model';
import { type Level, type LoopRequest, Planner, type PlanningFacts } from '../loops/planner';
import type { Reduction } from '../loops/sharing';
import { type Item, readItem, readItems } from './items';
import { enteredItems, visibleItems } from './mappings';
import { Blocked } from './notes';
import { clauseOf, isCompute, isLoop, itemsOf } from './parse';
import { type FilePort, type Site, sitesBelow } from './site';

const LEVELS: Record<string, Level> = { gang: 'teams', worker: 'threads', vector: 'lanes' };

function reductionsOf(sites: readonly Site[], file: FilePort): Map<string, Reduction> {
  const reductions = new Map<string, Reduction>();
  for (const site of sites) {
    for (const { name, modifier, items } of site.directive.clauses) {
      for (const text of name === 'reduction' ? items : []) {
        const item = readItem(text, site, file);
        if (item.names.length > 1) throw new Blocked(`OpenMP cannot reduce into a member, \`${text}\`.`);
        reductions.set(item.name, { operator: modifier.replace('-', '+'), item: text });
      }
    }
  }
  return reductions;
}

/** What OpenACC says about the loops and variables of one compute construct, or of a loop in a device routine. */
export class Region implements PlanningFacts {
  readonly procedure: Procedure;
  readonly kind: string;
  readonly planner: Planner;
  readonly inside: Site[];
  readonly accesses: Access[];
  readonly visible: Item[];
  /** The private and firstprivate items of the construct itself, by name. */
  readonly own = new Map<string, Item & { isFirstprivate: boolean }>();
  /** Loops that must stay serial although the source calls them parallel, with the reason. */
  readonly heldBack = new Map<Step, string>();
  readonly hasOneGang: boolean;
  private readonly reductions: Map<string, Reduction>;
  private readonly loopSites = new Map<Step, Site[]>();
  private readonly atomics: Site[];
  private readonly requests = new Map<Step, LoopRequest>();

  constructor(
    readonly site: Site,
    readonly file: FilePort,
  ) {
    const { directive } = site;
    this.procedure = site.procedure!;
    this.kind = directive.name.split(' ')[0];
    // Directives that an `#if` offers in place of this one govern the same loops.
    this.inside = file
      .sitesIn(site.procedure)
      .filter(
        (one) => site.start < one.start && one.start < site.to && !file.conditionals.exclusive(site.start, one.start),
      );
    this.accesses = accessesOf(site.steps);
    this.visible = visibleItems(site, file);
    this.atomics = this.inside.filter((one) => one.directive.name === 'atomic');
    this.hasOneGang = itemsOf(directive, 'num_gangs').join() === '1';
    for (const one of [site, ...this.inside]) {
      if (isLoop(one.directive)) this.loopSites.set(one.steps[0], [...this.sitesOf(one.steps[0]), one]);
    }
    for (const kind of isLoop(directive) ? ['firstprivate'] : ['private', 'firstprivate']) {
      for (const text of itemsOf(directive, kind)) {
        const item = readItem(text, site, file);
        this.own.set(item.name, { ...item, isFirstprivate: kind === 'firstprivate' });
      }
    }
    this.reductions = reductionsOf([site], file);
    this.planner = new Planner(this);
  }

  sitesOf(loop: Step): Site[] {
    return this.loopSites.get(loop) ?? [];
  }

  /** The private items of every loop directive, each with its loop. */
  get loopPrivates(): { item: Item; loop: Step }[] {
    return [...this.loopSites].flatMap(([loop, sites]) =>
      sites.flatMap((site) => readItems(site, this.file, /^private$/).map((item) => ({ item, loop }))),
    );
  }

  request(loop: Step): LoopRequest {
    if (!this.requests.has(loop)) this.requests.set(loop, this.readRequest(loop));
    const request = this.requests.get(loop)!;
    return this.heldBack.has(loop) ? { ...request, mode: 'serial' } : request;
  }

  reduction(name: string): Reduction | undefined {
    return this.reductions.get(name);
  }

  /** Whether the access is to the location that an atomic construct protects, rather than to its captured copy. */
  readonly isAtomic = (access: Access): boolean => {
    const site = this.atomics.find(({ start, to }) => start < access.step.start && access.step.start < to);
    if (!site) return false;
    const same = accessesOf(site.steps).filter(({ path }) => path === access.path);
    if (clauseOf(site.directive, 'read')) return false;
    return same.some(writes) && (!clauseOf(site.directive, 'capture') || same.some(({ mode }) => mode !== 'write'));
  };

  mayBeParallel(): boolean {
    return this.file.facts.hasParallelRoutines;
  }

  /** Whether the device holds a scalar's current value, because some data clause has put it there. */
  isOnDevice({ name, variable }: Access): boolean {
    if (this.own.has(name) || variable?.constant || variable?.shape === 'pointer') return false;
    if (variable?.storage === 'member' || this.visible.some(({ path }) => path === name)) return true;
    // A name with no declaration in sight may be a macro, which no clause can list.
    if (!variable || variable.storage === 'local')
      return this.kind === 'kernels' && enteredItems(this.site, this.file).some(({ path }) => path === name);
    const { facts } = this.file;
    if (this.kind === 'kernels' && facts.enteredNames.has(name.toLowerCase())) return true;
    return facts.declaredNames.has(name.toLowerCase()) && this.file.isDeclared(name, this.procedure);
  }

  /** Whether what the region leaves in a scalar is seen outside it. In `parallel` and `serial`, most are firstprivate. */
  escapes(access: Access): boolean {
    const { name } = access;
    if (this.own.has(name) || this.isPrivateToLoop(access)) return false;
    if (
      !isCompute(this.site.directive) ||
      this.kind === 'kernels' ||
      this.reductions.has(name) ||
      this.isOnDevice(access)
    )
      return true;
    return [...this.loopSites.keys()].some(
      (loop) => this.request(loop).reductions.has(name) && !this.isSetBefore(name, loop),
    );
  }

  isWanted(access: Access, step: Step): boolean {
    if (isReadAfter(access.name, step, this.site.steps)) return true;
    return this.escapes(access) && (this.isOnDevice(access) || isLiveAfter(access, step, this.procedure));
  }

  /** Whether the host may hold the region's own copy of a scalar in the original variable, which nothing reads afterwards. */
  mayBorrow(access: Access): boolean {
    const { start, to, steps } = this.site;
    const { variable, name } = access;
    if (variable && start < variable.offset && variable.offset < to) return true;
    const isCounter = this.accesses.every((one) => one.name !== name || !writes(one) || one.step.kind === 'loop');
    const isLocal = variable ? variable.storage === 'local' : this.file.isFortran;
    return (isCounter || isLocal) && !isReadAfter(name, steps.at(-1)!, [this.procedure.body], steps);
  }

  private isPrivateToLoop({ name, step }: Access): boolean {
    for (let outer: Step | undefined = step; outer && outer.start > this.site.start; outer = outer.parent) {
      if (outer.kind === 'loop' && this.request(outer).private.has(name)) return true;
    }
    return false;
  }

  /** Whether a marked loop round this one starts the reduction afresh, so that it is that loop's own temporary. */
  private isSetBefore(name: string, loop: Step): boolean {
    const outer = [...this.loopSites.keys()].filter((one) => one !== loop && one.contains(loop.start));
    return outer.some((one) =>
      one.allAccesses.some(
        (access) =>
          access.name === name && isScalar(access) && access.mode === 'write' && access.step.start < loop.start,
      ),
    );
  }

  private readRequest(loop: Step): LoopRequest {
    const sites = this.sitesOf(loop);
    const has = (name: string): boolean => sites.some(({ directive }) => clauseOf(directive, name));
    const levels = Object.keys(LEVELS)
      .filter(has)
      .map((name) => LEVELS[name]);
    const isUnitLength = (name: string): boolean => itemsOf(this.site.directive, name).join() === '1';
    const isConfined =
      this.hasOneGang && (levels.join() === 'teams' || (isUnitLength('vector_length') && !levels.includes('threads')));
    const concurrent = concurrentOf.has(loop) || (loop.inline && !!loop.parent && concurrentOf.has(loop.parent));
    let mode: LoopRequest['mode'] = this.kind === 'kernels' ? 'auto' : sites.length > 0 ? 'independent' : 'serial';
    if (has('auto')) mode = 'auto';
    else if (has('independent') || concurrent) mode = 'independent';
    if (this.kind === 'serial' || has('seq') || isConfined) mode = 'serial';
    const depths = sites.map(
      ({ directive }) => itemsOf(directive, 'tile').length || Number(itemsOf(directive, 'collapse')[0]) || 1,
    );
    const privates = sites.flatMap((site) => readItems(site, this.file, /^private$/));
    const member = privates.find(({ names }) => names.length > 1);
    if (member) throw new Blocked(`OpenMP cannot make a member private, \`${member.text}\`.`);
    const locality = concurrentOf.get(loop)?.locality;
    const locals = locality
      ? [...locality.tokens.text(locality).matchAll(/\blocal\s*\(([^)]*)/gi)].flatMap(
          (match) => match[1].toLowerCase().match(/\w+/g) ?? [],
        )
      : [];
    return {
      mode,
      isMarked: sites.length > 0,
      levels,
      collapse: concurrentOf.get(loop)?.controls.length ?? (depths.length > 0 ? Math.min(...depths) : 1),
      private: new Set([...privates.map(({ name }) => name), ...locals]),
      reductions: reductionsOf(sites, this.file),
    };
  }
}

export function assertOnlyLoopsInside(site: Site): void {
  const stray = sitesBelow(site).find(({ directive }) => !/^(?:loop|atomic|cache)$/.test(directive.name));
  if (stray) throw new Blocked(`\`${stray.directive.name}\` cannot stand inside a target region.`);
}
