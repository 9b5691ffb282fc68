import { mentions } from '../syntax/spans';
import { alwaysSets, isSetOutside, readsInitialValue } from './flow';
import { groupBy, named, putNamed } from './lists';
import { type Access, accessesOf, counterOf, isDeclaredIn, nameOf, setsScalar, type Step, writes } from './model';
import type { PlanningFacts } from './planner';
import { reductionOperator } from './reductions';

export interface Reduction {
  name: string;
  operator: string;
  /** The variable or section as a clause lists it. */
  item: string;
}

/** How the iterations of a parallel loop hold the variables that they write. A name may be listed twice. */
export interface Sharing {
  private: string[];
  firstprivate: string[];
  lastprivate: string[];
  reductions: Reduction[];
  /** Scalars that iterations set in common, such as a flag. */
  shared: string[];
  /** Scalars that iterations accumulate into, although the total never leaves the loop. */
  discarded: string[];
  /** Why the loop is not independent as it stands, as far as scalars go. */
  obstacle: string | undefined;
}

/** Whether an access is to what an atomic construct protects, rather than to the copy that it captures. */
export function isAtomicTarget({ path }: Access, inside: readonly Access[], isCapture: boolean): boolean {
  const same = inside.filter((access) => access.path === path);
  return same.some(writes) && (!isCapture || same.some(({ mode }) => mode !== 'write'));
}

/** Whether a loop inside `loop` has the access in a copy of its own. */
export function isPrivateBelow({ name, step }: Access, loop: Step, facts: PlanningFacts): boolean {
  for (let inner: Step | undefined = step; inner && inner !== loop; inner = inner.parent) {
    if (inner.kind === 'loop' && facts.request(inner).private.includes(name)) return true;
  }
  return false;
}

/** A reduction that a loop inside this one, or a construct round it, declares. */
function impliedReduction(name: string, loop: Step, facts: PlanningFacts): Reduction | undefined {
  const declaredBy = (step: Step): Reduction | undefined =>
    step.kind === 'loop' ? named(facts.request(step).reductions, name) : undefined;
  let declarer = loop.descendants.find(declaredBy);
  for (let outer = loop.parent; outer && !declarer; outer = outer.parent) if (declaredBy(outer)) declarer = outer;
  return declarer ? declaredBy(declarer) : facts.reduction(name);
}

/** The literal that an access stores, if it does. */
function literalOf({ value }: Access): string | undefined {
  return value && value.to === value.from + 1 && !value.tokens.isName(value.from)
    ? value.tokens.at(value.from)
    : undefined;
}

/** Whether iterations only test a scalar before they set it, as with a flag or the best value so far. */
function isTestedAndSet(accesses: readonly Access[]): boolean {
  return !writes(accesses[0]) && accesses.every(({ mode, step }) => mode === 'write' || step.kind === 'branch');
}

function shareScalar(accesses: Access[], nest: readonly Step[], facts: PlanningFacts, sharing: Sharing): void {
  const first = accesses[0];
  const { name } = first;
  const body = nest[nest.length - 1].children;

  if (!readsInitialValue(name, body)) {
    const isCounter = accesses.every((access) => !writes(access) || access.step.kind === 'loop');
    const mayStayUnset =
      !isCounter && facts.isGuarded?.(first.step, nest[0]) && isSetOutside(first, nest[0], facts.procedure);
    if (isCounter || !facts.isWanted(first, nest[0]))
      (mayStayUnset ? sharing.firstprivate : sharing.private).push(name);
    else if (alwaysSets(name, body)) sharing.lastprivate.push(name);
    else {
      const isRead = accesses.some(({ mode }) => mode !== 'write');
      const literal = literalOf(first);
      (isRead ? sharing.private : sharing.shared).push(name);
      if (isRead || literal === undefined || accesses.some((access) => literalOf(access) !== literal))
        sharing.obstacle ??= `the last value of \`${name}\` is needed after the loop`;
    }
    return;
  }
  const implied = impliedReduction(name, nest[0], facts);
  const operator = implied?.operator ?? reductionOperator(accesses, facts.procedure.language === 'fortran');
  if (operator && first.variable?.shape !== 'pointer') {
    if (implied || facts.escapes?.(first) || facts.isWanted(first, nest[0]))
      return void sharing.reductions.push({ name, operator, item: name });
    sharing.discarded.push(name);
  } else {
    sharing.obstacle ??= `\`${name}\` carries a value from one iteration to the next`;
    if (isTestedAndSet(accesses) && facts.escapes?.(first) && facts.isWanted(first, nest[0]))
      return void sharing.shared.push(name);
  }
  (isSetOutside(first, nest[0], facts.procedure) ? sharing.firstprivate : sharing.private).push(name);
}

/** An array or structure that nothing but this loop uses, and whose elements do not follow the loop's counters. */
function isScratch(accesses: Access[], nest: readonly Step[], { procedure }: PlanningFacts): boolean {
  const { name, variable } = accesses[0];
  if (variable?.storage !== 'local' || variable.initialised || variable.allocatable || variable.refers) return false;
  if (variable.indirections > 0 || (variable.shape !== 'array' && variable.shape !== 'aggregate')) return false;
  if (!accesses.some(({ mode }) => mode === 'read')) return false;
  const temporaries = accessesOf(nest[nest.length - 1].children).filter(
    (access) => setsScalar(access) && access.step.kind !== 'loop',
  );
  const varying = nest.map(counterOf).concat(temporaries.map(nameOf));
  const followsLoop = ({ subscripts, leaf }: Access): boolean =>
    leaf?.shape === 'pointer' || subscripts.some((one) => varying.some((counter) => mentions(one, counter)));
  if (accesses.some(followsLoop)) return false;
  return procedure.body.allAccesses.every((access) => access.name !== name || nest[0].contains(access.step.start));
}

/** What the source itself declares for the loops. */
function declaredSharing(nest: readonly Step[], counters: readonly string[], facts: PlanningFacts): Sharing {
  const privates: string[] = [];
  const reductions: Reduction[] = [];
  nest.forEach((loop) => {
    const request = facts.request(loop);
    request.reductions.forEach((one) => privates.includes(one.name) || putNamed(reductions, one));
    request.private.forEach((name) => privates.push(name));
  });
  return {
    private: privates.filter((name) => !counters.includes(name) && !named(reductions, name)),
    firstprivate: [],
    lastprivate: [],
    reductions,
    shared: [],
    discarded: [],
    obstacle: undefined,
  };
}

/** Decides, for each variable that a nest of loops writes, whether iterations need their own copies. */
export function sharingOf(nest: readonly Step[], facts: PlanningFacts): Sharing {
  const loop = nest[0];
  const counters = nest.map(counterOf);
  const sharing = declaredSharing(nest, counters, facts);
  const outer = accessesOf(nest[nest.length - 1].children).filter(
    (access) => access.mode !== 'call' && !isDeclaredIn(access, loop),
  );
  groupBy(outer, nameOf).forEach((accesses, name) => {
    if (!accesses.some(writes) || counters.includes(name) || sharing.private.includes(name)) return;
    if (named(sharing.reductions, name) || accesses.some((access) => facts.isAtomic(access))) return;
    if (accesses.some(setsScalar)) {
      if (accesses.every((access) => isPrivateBelow(access, loop, facts))) sharing.private.push(name);
      else shareScalar(accesses, nest, facts, sharing);
      return;
    }
    const implied = impliedReduction(name, loop, facts);
    if (implied) sharing.reductions.push(implied);
    else if (isScratch(accesses, nest, facts)) sharing.private.push(name);
  });
  return sharing;
}
