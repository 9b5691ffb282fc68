import { spelling } from '../syntax/spans';
import { wordsOf } from './expressions';
import { counterOf, isDeclaredIn, type Procedure, type Step, writes } from './model';
import type { LoopPlan, PlanningFacts } from './planner';

/** A loop with fewer iterations than this would leave most of a team's threads, or most teams, idle. */
const FEWEST_ITERATIONS = 64;

/** A loop's bound with its constants filled in: a number, or else the names in it. */
function boundOf({ range, start }: Step, procedure: Procedure): number | string {
  const bound = range!.stride! < 0 ? range!.first : range!.bound;
  const names = wordsOf(bound).filter((_, at) => bound.tokens.isName(bound.from + at));
  const value = Number(names.length === 1 ? procedure.variable(names[0], start)?.literal : spelling(bound));
  return Number.isNaN(value) ? names.join() : value;
}

const isShort = (bound: number | string): boolean => typeof bound === 'number' && bound < FEWEST_ITERATIONS;

/** `n` and `n`, or `nx` and `ny`, are taken for the sides of one grid. */
function areAlike(one: string, other: string): boolean {
  let differences = 0;
  for (let at = 0; at < one.length; at++) if (one[at] !== other[at]) differences++;
  return one !== '' && one.length === other.length && differences <= 1;
}

/** `isVouchedFor` is the author's word, which only a small constant overrides. */
function areBothLong(outer: Step, inner: Step, procedure: Procedure, isVouchedFor = false): boolean {
  const rows = boundOf(outer, procedure);
  const length = boundOf(inner, procedure);
  if (isShort(rows) || isShort(length)) return false;
  if (isVouchedFor) return true;
  return typeof rows === 'string' && typeof length === 'string'
    ? areAlike(rows, length)
    : typeof rows === typeof length;
}

/** Whether a nest has many rows, and long ones, as far as its source shows. */
export function hasLongRows(nest: readonly Step[], facts: PlanningFacts): boolean {
  if (nest.length < 2 || nest.some((loop) => loop.inline || loop.concurrent)) return false;
  const outer = nest[nest.length - 2];
  const inner = nest[nest.length - 1];
  // Two Fortran loops may end on one labelled statement.
  if (facts.procedure.language === 'fortran' && outer.end === inner.end) return false;
  return areBothLong(outer, inner, facts.procedure, facts.request(inner).levels.includes('lanes'));
}

export function holdsLongLoop(loop: Step, procedure: Procedure): boolean {
  return loop.descendants.some((inner) => inner !== loop && inner.range && areBothLong(loop, inner, procedure));
}

/**
 * GCC runs a collapsed `simd` nest on one lane in 32. So where rows are many and long, teams share out the rows and
 * each team's threads one row, which suits the other compilers too.
 */
export function byRows(plan: LoopPlan): LoopPlan {
  const { nest, levels, sharing } = plan;
  if (!plan.hasLongRows || levels.length < 3 || sharing.lastprivate.length > 0) return plan;
  const row = nest.at(-1)!;
  const isOwn = row.accesses.some((access) => writes(access) && isDeclaredIn(access, row));
  const along: LoopPlan = { ...plan, nest: [row], levels: ['threads', 'lanes'], hasLongIterations: false };
  return {
    ...along,
    nest: nest.slice(0, -1),
    levels: ['teams'],
    sharing: { ...sharing, private: isOwn ? sharing.private : [counterOf(row), ...sharing.private] },
    inner: [along],
  };
}
