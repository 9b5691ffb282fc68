import type { ArrayLoops } from '../loops/array-syntax';
import { concurrentOf } from '../loops/fortran-steps';
import { type Access, accessesOf, isScalar, type Step, writes } from '../loops/model';
import type { Level, LoopPlan } from '../loops/planner';
import { byRows } from '../loops/rows';
import {
  type Clause,
  clause,
  directive,
  type Line,
  loopDirective,
  mapClauses,
  type MapItem,
  onTarget,
  spellingIn,
  targetLoop,
} from '../openmp/directive';
import { arrayLoopLines, concurrentLines } from '../openmp/fortran-loops';
import { assertStructured, dataRegion } from './data';
import { devicePointers, inferredMappings, lookUps } from './implicit-maps';
import { isRowwise, type Mapping, mappingsOf } from './mappings';
import { Blocked } from './notes';
import { clauseOf, isLoop, itemsOf } from './parse';
import { type Part, partition, resultsOf } from './partition';
import { holdBackForPointers, placePrivateArrays } from './private-arrays';
import { assertOnlyLoopsInside, Region } from './region';
import { reportSerialCode } from './tips';
import type { FilePort, Site } from './site';

/** Writes the OpenMP for the loops of one region. */
class LoopWriter {
  /** The directives that have been replaced. The rest of the loop directives go. */
  protected readonly done = new Set<Site>();
  protected readonly site: Site;
  protected readonly file: FilePort;

  constructor(protected readonly region: Region) {
    ({ site: this.site, file: this.file } = region);
  }

  /** A name as the construct's own text spells it. */
  readonly spell = (name: string): string =>
    this.file.isFortran ? spellingIn(this.file.text.slice(this.site.start, this.site.to), name) : name;

  writeInner(plans: readonly LoopPlan[]): void {
    for (const plan of plans) {
      this.head(plan.nest[0], [loopDirective(plan, this.file.isFortran, this.spell)]);
      this.writeInner(plan.inner);
    }
  }

  removeUnused(): void {
    for (const site of [this.site, ...this.region.inside]) {
      if (site.directive.name !== 'loop') continue;
      if (!this.done.has(site)) this.file.rewrite(site, [], 'loop');
      this.file.close(site, [], 'loop');
    }
  }

  /** Puts lines above a loop: in the place of its directive, if it has one. */
  protected head(loop: Step, lines: Line[]): void {
    const { file, site } = this;
    const own = this.region.sitesOf(loop).filter((one) => !this.done.has(one));
    const isGuarded = (one: Site): boolean =>
      file.conditionals.innermost(one.start) !== file.conditionals.innermost(loop.start);
    const replaced = own.filter(
      (one) =>
        one === site ||
        (own.length > 1 && own.every(isGuarded)) ||
        !isGuarded(one) ||
        file.conditionals.innermost(one.start) === file.conditionals.innermost(site.start),
    );
    for (const one of replaced) {
      const { guards } = file.styleAt(site, one.start);
      file.rewrite(
        one === site ? one : { ...one, style: { ...one.style, guards } },
        lines,
        one.directive.name === 'loop' &&
          !lines.some((line) => typeof line !== 'string' && line.name.startsWith('target'))
          ? 'loop'
          : 'compute',
      );
      this.done.add(one);
    }
    if (replaced.length === 0) file.writer.before(loop.start, lines, file.styleAt(site, loop.start), 'compute');
  }
}

class ComputeWriter extends LoopWriter {
  write(): void {
    const { region, site, file } = this;
    holdBackForPointers(region);
    const split = partition(region);
    const { parts } = split;
    const isAlone = parts.length === 1 && !split.hasHostCode;
    this.assertNotRedundant(parts);
    const privates = placePrivateArrays(region, parts);
    const clashing = privates.filter(({ item }) => region.visible.some(({ name }) => name === item.name));
    if (
      clashing.length > 0 &&
      (!isAlone || parts[0].kind !== 'serial' || clashing.some(({ item }) => item.leaf?.shape === 'pointer'))
    ) {
      throw new Blocked(`\`${clashing[0].item.text}\` is both mapped and private.`);
    }
    const mappings = [
      ...mappingsOf(site, file),
      ...privates.filter((one) => !clashing.includes(one)),
      ...inferredMappings(region, !isAlone, this.spell),
    ];
    const isRepeated = new Set(mappings.map(({ item }) => item.path)).size < mappings.length;
    const isDirect =
      isAlone &&
      !isRepeated &&
      !mappings.some((mapping) => isRowwise(mapping, file)) &&
      !clauseOf(site.directive, 'attach');
    const { opening, closing } = dataRegion(site, isDirect ? [] : mappings, file);
    reportSerialCode(region, split);

    const [first] = parts;
    const isWhole = isAlone && first.steps[0] === site.steps[0];
    const target = (part: Part): Clause[] => this.targetClauses(part, mappings, isDirect, isAlone);
    if (isWhole && first.kind === 'serial') {
      const copies = (type: string): string[] =>
        clashing.filter((one) => one.type === type).map(({ item }) => item.base);
      const own = [clause('private', copies('alloc')), clause('firstprivate', copies('to'))];
      // flang takes neither clause on `target`.
      const teams =
        file.isFortran && clashing.length > 0 ? [directive('teams', clause('num_teams', ['1']), ...own)] : [];
      const ends = file.isFortran ? [...teams.map(() => directive('end teams')), directive('end target')] : [];
      const lines = [...opening, directive('target', ...target(first), ...(file.isFortran ? [] : own)), ...teams];
      if (!isLoop(site.directive) || first.plans[0]?.nest[0] !== site.steps[0]) file.rewrite(site, lines, 'compute');
      else file.rewrite(site, [...lines, loopDirective(first.plans[0], file.isFortran, this.spell)], 'compute');
      this.done.add(site);
      this.writeInner(
        first.plans[0]?.nest[0] === site.steps[0] && isLoop(site.directive) ? first.plans[0].inner : first.plans,
      );
      closing.unshift(...ends);
    } else if (isWhole && first.kind === 'loop' && isLoop(site.directive)) {
      closing.unshift(...this.writeLoop(byRows(first.plan), target(first), opening));
    } else {
      file.rewrite(site, opening, 'compute');
      this.done.add(site);
      for (const part of parts) this.writePart(part, target(part));
    }
    this.removeUnused();
    file.close(site, closing, 'compute');
  }

  /** OpenMP may start fewer teams than are asked for, so work that every gang repeats cannot be counted on. */
  private assertNotRedundant(parts: readonly Part[]): void {
    const { region } = this;
    if (region.kind !== 'parallel' || region.hasOneGang || !clauseOf(this.site.directive, 'num_gangs')) return;
    const inLoop = ({ step }: Access): boolean =>
      region.inside.concat(this.site).some((one) => isLoop(one.directive) && one.steps[0].contains(step.start));
    const counted = accessesOf(parts.flatMap(({ steps }) => steps)).find(
      (access) => writes(access) && !inLoop(access) && (region.isAtomic(access) || region.reduction(access.name)),
    );
    if (counted)
      throw new Blocked(`Every gang updates \`${counted.name}\`, and OpenMP does not promise a number of teams.`);
  }

  private targetClauses(part: Part, mappings: readonly Mapping[], isDirect: boolean, isAlone: boolean): Clause[] {
    const { region, site, file } = this;
    const sharing = part.kind === 'loop' ? part.plan.sharing : undefined;
    const counters = part.kind === 'loop' ? part.plan.nest.map(({ range }) => range!.variable) : [];
    const isPrivate = (name: string): boolean =>
      !!sharing?.private.has(name) || !!sharing?.firstprivate.has(name) || counters.includes(name);
    const own = isDirect ? mappings.filter(({ item }) => !isPrivate(item.name)) : [];
    const accesses = accessesOf(part.steps);
    const scalars = new Map<string, MapItem>();
    const add = ({ name, variable }: Access, type: MapItem['type']): void => {
      const isMapped = own.some(({ item }) => item.path === name) || variable?.storage === 'member';
      if (!isMapped && !isPrivate(name)) scalars.set(name, { type, text: this.spell(name) });
    };
    for (const access of accesses)
      if (isScalar(access) && (access.variable?.offset ?? -1) < site.start && region.isOnDevice(access))
        add(access, 'to');
    for (const access of resultsOf(part, region, isAlone)) add(access, 'tofrom');

    const pointers = devicePointers(region).filter(
      ({ name }) => !isPrivate(name) && accesses.some((access) => access.name === name),
    );
    const [condition, onHost] = [itemsOf(site.directive, 'if')[0], clauseOf(site.directive, 'self')];
    const stays =
      onHost && (file.isFortran ? `.not. (${onHost.items[0] ?? '.true.'})` : `!(${onHost.items[0] ?? '1'})`);
    const test =
      condition && stays ? `(${condition}) ${file.isFortran ? '.and.' : '&&'} ${stays}` : (condition ?? stays);
    return [
      ...mapClauses([
        ...own,
        ...lookUps(
          part,
          region,
          mappings.map(({ item }) => item),
          own,
        ),
        ...scalars.values(),
      ]),
      clause(
        file.isFortran ? 'has_device_addr' : 'is_device_ptr',
        pointers.map(({ base }) => base),
      ),
      clause('if', test ? [test] : [], 'target'),
    ];
  }

  private writePart(part: Part, clauses: Clause[]): void {
    const { file, site } = this;
    const [first, last] = [part.steps[0], part.steps.at(-1)!];
    const attached = (step: Step): Site[] =>
      this.region.inside.filter(({ steps }) => steps[0] === step || steps.at(-1) === step);
    const start = Math.min(first.start, ...attached(first).map((one) => one.start));
    const end = Math.max(last.end, ...attached(last).map((one) => one.to));
    const closingStyle = file.styleAt(site, end, first.start);
    if (part.kind === 'array') return this.writeArray(first, part.loops, clauses);
    if (part.kind === 'loop')
      return file.writer.after(end, this.writeLoop(byRows(part.plan), clauses, []), closingStyle, 'compute');
    const isBraced = !file.isFortran && (part.steps.length > 1 || first.declares || start < first.start);
    file.writer.before(
      start,
      [directive('target', ...clauses), ...(isBraced ? ['{'] : [])],
      file.styleAt(site, start, first.start),
      'compute',
    );
    this.writeInner(part.plans);
    file.writer.after(end, file.isFortran ? [directive('end target')] : isBraced ? ['}'] : [], closingStyle, 'compute');
  }

  /** Returns the lines that must follow the loop. */
  private writeLoop(plan: LoopPlan, clauses: Clause[], opening: Line[]): Line[] {
    const { file, site } = this;
    const { above, below } = targetLoop(plan, clauses, file.isFortran, this.spell);
    this.head(plan.nest[0], [...opening, ...above]);
    for (const concurrent of plan.nest.flatMap((one) => concurrentOf.get(one) ?? [])) {
      const { heads, ends } = concurrentLines(concurrent);
      const style = { ...file.styleAt(site, concurrent.head.start), guards: [] };
      file.writer.replace(concurrent.head, heads, style, 'do-concurrent');
      file.writer.replace(concurrent.last, ends, style, 'do-concurrent');
    }
    this.writeInner(plan.inner);
    return below;
  }

  private writeArray(step: Step, loops: ArrayLoops, clauses: Clause[]): void {
    const style = { ...this.file.styleAt(this.site, step.start), guards: [] };
    const { before, loop, after } = arrayLoopLines(loops);
    const { writer } = this.file;
    writer.before(step.start, before, style, 'array-syntax');
    writer.before(step.start, [onTarget(loop, clauses)], this.file.styleAt(this.site, step.start), 'array-syntax');
    writer.replace(step, after, style, 'array-syntax');
  }
}

function assertGovernsCode(site: Site): void {
  if (!site.procedure) throw new Blocked('It stands outside every procedure.', 'acc-malformed');
  assertOnlyLoopsInside(site);
}

export function translateCompute(site: Site, file: FilePort): void {
  assertGovernsCode(site);
  assertStructured(site);
  if (site.steps.length === 0) return file.rewrite(site, [], 'compute', []);
  new ComputeWriter(new Region(site, file)).write();
}

/** A loop in a device routine shares out what its caller leaves free. */
export function translateOrphanLoop(site: Site, level: Level | undefined, file: FilePort): void {
  assertGovernsCode(site);
  const region = new Region(site, file);
  const asked = region.request(site.steps[0]).levels[0] ?? level;
  if (region.loopPrivates.some(({ item }) => item.subscripts.length > 0 && item.leaf?.shape === 'pointer')) {
    throw new Blocked('OpenMP cannot make what a pointer leads to private.');
  }
  const writer = new LoopWriter(region);
  writer.writeInner(asked ? region.planner.planAll(site.steps, asked === 'lanes' ? 'lanes' : 'threads') : []);
  writer.removeUnused();
}
