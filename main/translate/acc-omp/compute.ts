import type { ArrayLoops } from '../loops/array-syntax';
import { joined, named, NOTHING } from '../loops/lists';
import type { Step } from '../loops/model';
import type { Level, LoopPlan } from '../loops/planner';
import { byRows } from '../loops/rows';
import { type Clause, clause, directive, type Line, loopDirective, onTarget } from '../openmp/directive';
import { arrayLoopLines, concurrentLines } from '../openmp/fortran-loops';
import { restyled, type Style } from '../openmp/layout';
import { writeByValue } from './by-value';
import { tableStandIns } from './constant-tables';
import { assertAttachesNothing, assertStructured, type DataRegion, dataRegion } from './data';
import { assertGangsDoNotMatter } from './gangs';
import { dropHintsAbove } from './hints';
import { inferredMappings } from './implicit-maps';
import { type Mapping, mappingsOf } from './mappings';
import { Blocked } from './notes';
import { nameImpliedCopies, optionalStandIns } from './optional-arguments';
import { type Part, partition } from './partition';
import { holdBackForPointers, isPointerSection, placePrivateArrays } from './private-arrays';
import { assertNamesDiffer, assertOnlyLoopsInside, Region } from './region';
import { newBoundsLines } from './reshaping';
import type { FilePort, Site } from './site';
import { standingApart } from './stand-alone';
import { withStandIns } from './stand-ins';
import { targetClauses } from './target-clauses';
import { reportDiscardedScalars, reportHeldCommonBlocks, reportSerialCode } from './tips';

const END_TARGET = [directive('end target')];

/** Clang 22 crashes on a `target` that maps more members of an object than this, and not the object. */
const MOST_MEMBERS = 16;

function hasManyMembers(mappings: readonly Mapping[], { isFortran }: FilePort): boolean {
  const isMember = ({ item }: Mapping): boolean => item.names.length > 1 || item.variable?.storage === 'member';
  return !isFortran && mappings.length > MOST_MEMBERS && mappings.filter(isMember).length > MOST_MEMBERS;
}

/** Writes the OpenMP for one region. */
class RegionWriter {
  /** The directives that have been replaced. The rest of the loop directives go. */
  private readonly done: Site[] = [];
  private readonly site: Site;
  private readonly file: FilePort;

  constructor(private readonly region: Region) {
    this.site = region.site;
    this.file = region.file;
  }

  writeConstruct(): void {
    const { region, site, file } = this;
    holdBackForPointers(region);
    const split = partition(region);
    const { parts } = split;
    const first = parts[0];
    const isAlone = parts.length === 1 && !split.hasHostCode;
    assertGangsDoNotMatter(region, split);
    const privates = placePrivateArrays(region, split);
    const clashing = privates.filter(({ item }) => named(region.visible, item.name));
    if (
      clashing.length > 0 &&
      (!isAlone || first.kind !== 'serial' || clashing.some(({ item }) => item.leaf?.shape === 'pointer'))
    )
      throw new Blocked(`\`${clashing[0].item.text}\` is both mapped and private.`);
    const mappings = joined(
      joined(
        mappingsOf(site, file),
        privates.filter((one) => !clashing.includes(one)),
      ),
      inferredMappings(region, !isAlone),
    );
    const isDirect = isAlone && standingApart(mappings, site, file).length === 0 && !hasManyMembers(mappings, file);
    const standIns = file.isFortran ? joined(tableStandIns(region), optionalStandIns(region)) : NOTHING;
    const { opening, closing } = dataRegion(site, isDirect ? NOTHING : mappings, file);
    const data = withStandIns({ opening: joined(newBoundsLines(mappings, site, file), opening), closing }, standIns);
    reportSerialCode(region, split);
    reportDiscardedScalars(region, split);
    reportHeldCommonBlocks(region);

    const clausesOf = (part: Part): readonly Clause[] => targetClauses(part, region, mappings, isDirect, isAlone);
    const isWhole = isAlone && first.steps[0] === site.steps[0];
    let ends: readonly Line[] = NOTHING;
    if (isWhole && first.kind === 'serial') ends = this.writeWholeSerial(first, clausesOf(first), clashing, data);
    else if (isWhole && first.kind === 'loop' && site.directive.isLoop)
      ends = this.writeLoop(first.plans[0], clausesOf(first), data.opening);
    else {
      this.replace(site, data.opening, 'compute');
      parts.forEach((part) => this.writePart(part, clausesOf(part)));
    }
    if (!file.isFortran) writeByValue(split.plans, file);
    this.removeUnused();
    file.close(site, joined(ends, data.closing), 'compute');
  }

  writeInner(plans: readonly LoopPlan[]): void {
    plans.forEach((plan) => {
      this.head(plan.nest[0], [loopDirective(plan, this.file.isFortran, this.region.spell)], 'loop');
      this.dropHints(plan);
      this.writeInner(plan.inner);
    });
  }

  removeUnused(): void {
    const { file } = this;
    this.region.loopSites.forEach((site) => {
      if (site.directive.compute) return;
      if (!this.done.includes(site)) file.rewrite(site, NOTHING, 'loop');
      file.close(site, NOTHING, 'loop');
    });
  }

  private dropHints({ nest }: LoopPlan): void {
    for (let at = Number(this.file.isFortran); at < nest.length; at++) dropHintsAbove(nest[at], this.file);
  }

  private replace(site: Site, lines: readonly Line[], rule: 'compute' | 'loop'): void {
    this.file.rewrite(site, lines, rule);
    this.done.push(site);
  }

  /** Puts lines above a loop: in the place of its directive, if it has one. */
  private head(loop: Step, lines: readonly Line[], rule: 'compute' | 'loop'): void {
    const { file, site } = this;
    const branchOf = ({ start }: Site | Step): unknown => file.conditionals.innermost(start);
    const isGuarded = (one: Site): boolean => branchOf(one) !== branchOf(loop);
    const own = this.region.sitesOf(loop).filter((one) => !this.done.includes(one));
    const areAlternatives = own.length > 1 && own.every(isGuarded);
    const replaced = own.filter(
      (one) => one === site || areAlternatives || !isGuarded(one) || branchOf(one) === branchOf(site),
    );
    replaced.forEach((one) => {
      if (one !== site) one.style = restyled(one.style, one.style.indent, file.guardsAt(site, one.start));
      this.replace(one, lines, one.directive.compute ? 'compute' : rule);
    });
    if (replaced.length === 0) file.writer.before(loop.start, lines, file.styleAt(site, loop.start), 'compute');
  }

  /** Makes the construct itself one target region, and returns the lines that end it. */
  private writeWholeSerial(
    { plans }: Part,
    clauses: readonly Clause[],
    clashing: readonly Mapping[],
    { opening }: DataRegion,
  ): readonly Line[] {
    const { site, file } = this;
    const copies = (kind: string, type: string): Clause =>
      clause(
        kind,
        clashing.filter((one) => one.type === type).map(({ item }) => item.base),
      );
    const own = clashing.length > 0 ? [copies('private', 'alloc'), copies('firstprivate', 'to')] : NOTHING;
    // flang takes neither clause on `target`.
    const needsTeams = file.isFortran && clashing.length > 0;
    const lines: Line[] = needsTeams
      ? [directive('target', ...clauses), directive('teams', clause('num_teams', ['1']), ...own)]
      : [directive('target', ...joined(clauses, own))];
    const outermost = site.directive.isLoop && plans[0]?.nest[0] === site.steps[0] ? plans[0] : undefined;
    if (outermost) {
      lines.push(loopDirective(outermost, file.isFortran, this.region.spell));
      this.dropHints(outermost);
    }
    this.replace(site, joined(opening, lines), 'compute');
    this.writeInner(outermost?.inner ?? plans);
    return needsTeams ? [directive('end teams'), ...END_TARGET] : file.isFortran ? END_TARGET : NOTHING;
  }

  private writePart({ kind, steps, plans, arrayLoops }: Part, clauses: readonly Clause[]): void {
    const { file, site } = this;
    const first = steps[0];
    const last = steps[steps.length - 1];
    if (arrayLoops) return this.writeArray(first, arrayLoops, clauses);
    let { start } = first;
    let { end } = last;
    this.region.inside.forEach((one) => {
      if (one.steps[0] === first || one.steps.at(-1) === first) start = Math.min(start, one.start);
      if (one.steps[0] === last || one.steps.at(-1) === last) end = Math.max(end, one.to);
    });
    let ends: readonly Line[];
    if (kind === 'loop') ends = this.writeLoop(plans[0], clauses, NOTHING);
    else {
      const isBraced = !file.isFortran && (steps.length > 1 || first.declares || start < first.start);
      const target = directive('target', ...clauses);
      if (!file.isFortran) dropHintsAbove(first, file);
      file.writer.before(start, isBraced ? [target, '{'] : [target], file.styleAt(site, start, first.start), 'compute');
      this.writeInner(plans);
      ends = file.isFortran ? END_TARGET : isBraced ? ['}'] : NOTHING;
    }
    if (ends.length > 0) file.writer.after(end, ends, file.styleAt(site, end, first.start), 'compute');
  }

  /** Returns the lines that must follow the loop. */
  private writeLoop(whole: LoopPlan, clauses: readonly Clause[], opening: readonly Line[]): readonly Line[] {
    const { file } = this;
    const plan = byRows(whole);
    const { above, below } = onTarget(loopDirective(plan, file.isFortran, this.region.spell), clauses, file.isFortran);
    this.head(plan.nest[0], joined(opening, above), 'compute');
    this.dropHints(plan);
    plan.nest.forEach(({ concurrent }) => {
      if (!concurrent) return;
      const { heads, ends } = concurrentLines(concurrent);
      const style = this.codeStyleAt(concurrent.head.start);
      file.writer.replace(concurrent.head, heads, style, 'do-concurrent');
      file.writer.replace(concurrent.last, ends, style, 'do-concurrent');
    });
    this.writeInner(plan.inner);
    return below;
  }

  private writeArray(step: Step, loops: ArrayLoops, clauses: readonly Clause[]): void {
    const style = this.codeStyleAt(step.start);
    const { before, loop, after } = arrayLoopLines(loops);
    const { writer } = this.file;
    writer.before(step.start, before, style, 'array-syntax');
    const { above, below } = onTarget(loop, clauses, true);
    writer.before(step.start, above, this.file.styleAt(this.site, step.start), 'array-syntax');
    writer.replace(step, [...after, ...below, 'end block'], style, 'array-syntax');
  }

  /** Statements are needed whether or not an `#if` leaves the directive out. */
  private codeStyleAt(offset: number): Style {
    const style = this.file.styleAt(this.site, offset);
    return restyled(style, style.indent, NOTHING);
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
  assertAttachesNothing(site);
  if (file.isFortran) nameImpliedCopies(site, file);
  const region = new Region(site, file);
  if (!file.isFortran) assertNamesDiffer(region);
  new RegionWriter(region).writeConstruct();
}

/** A loop in a device routine shares out what its caller leaves free. */
export function translateOrphanLoop(site: Site, level: Level | undefined, file: FilePort): void {
  assertGovernsCode(site);
  const region = new Region(site, file);
  const asked = region.request(site.steps[0]).levels[0] ?? level;
  if (region.loopPrivates.some(({ item }) => isPointerSection(item))) {
    throw new Blocked('OpenMP cannot make what a pointer leads to private.');
  }
  const writer = new RegionWriter(region);
  const plans = asked ? region.planner.planAll(site.steps, asked === 'lanes' ? 'lanes' : 'threads') : NOTHING;
  writer.writeInner(plans);
  if (!file.isFortran) writeByValue(plans, file);
  writer.removeUnused();
}
