import { mentions } from '../syntax/spans';
import { alwaysSets, isSetOutside, readsInitialValue } from './flow';
import { type Access, accessesOf, groupBy, isDeclaredIn, isScalar, type Procedure, type Step, writes } from './model';
import { reductionOperator } from './reductions';

export interface Reduction {
  operator: string;
  /** The variable or section as a clause lists it. */
  item: string;
}

/** How the iterations of a parallel loop hold the variables that they write. */
export interface Sharing {
  private: Set<string>;
  firstprivate: Set<string>;
  lastprivate: Set<string>;
  reductions: Map<string, Reduction>;
  /** Scalars that iterations set in common, such as a flag. */
  shared: Set<string>;
  /** Scalars that iterations accumulate into, although the total never leaves the loop. */
  discarded: Set<string>;
  /** Why the loop is not independent as it stands, as far as scalars go. */
  obstacle: string | undefined;
}

export interface SharingFacts {
  procedure: Procedure;
  /** What the source declares for the loop and the loops merged into it. */
  private: ReadonlySet<string>;
  reductions: ReadonlyMap<string, Reduction>;
  /** A reduction that a construct round the loop, or a loop inside it, declares. */
  impliedReduction(name: string): Reduction | undefined;
  /** Whether an inner loop has the access in a copy of its own. */
  isPrivateBelow(access: Access): boolean;
  isAtomic(access: Access): boolean;
  /** Whether the value that the loop leaves in a scalar is used. */
  isWanted(access: Access): boolean;
}

function shareScalar(accesses: Access[], nest: readonly Step[], facts: SharingFacts, sharing: Sharing): void {
  const [first] = accesses;
  const { name } = first;
  const body = nest.at(-1)!.children;
  const isRead = accesses.some(({ mode }) => mode !== 'write');
  const isCounter = accesses.every((access) => !writes(access) || access.step.kind === 'loop');

  if (!readsInitialValue(name, body)) {
    if (isCounter || !facts.isWanted(first)) sharing.private.add(name);
    else if (alwaysSets(name, body)) sharing.lastprivate.add(name);
    else {
      (isRead ? sharing.private : sharing.shared).add(name);
      const values = new Set(
        accesses.map(({ value }) =>
          value && value.to === value.from + 1 && !value.tokens.isName(value.from)
            ? value.tokens.at(value.from)
            : undefined,
        ),
      );
      if (isRead || values.size > 1 || values.has(undefined))
        sharing.obstacle ??= `the last value of \`${name}\` is needed after the loop`;
    }
    return;
  }
  const implied = facts.impliedReduction(name);
  const operator = implied?.operator ?? reductionOperator(accesses, facts.procedure.language === 'fortran');
  const isWanted = facts.isWanted(first);
  if (operator && first.variable?.shape !== 'pointer') {
    if (implied || isWanted) return void sharing.reductions.set(name, { operator, item: name });
    sharing.discarded.add(name);
  } else {
    sharing.obstacle ??= `\`${name}\` carries a value from one iteration to the next`;
  }
  (isSetOutside(first, nest[0], facts.procedure) ? sharing.firstprivate : sharing.private).add(name);
}

/** An array or structure that nothing but this loop uses, and whose elements do not follow the loop's counters. */
function isScratch(accesses: Access[], nest: readonly Step[], { procedure }: SharingFacts): boolean {
  const { name, variable } = accesses[0];
  if (
    variable?.storage !== 'local' ||
    variable.initialised ||
    variable.allocatable ||
    variable.refers ||
    variable.indirections > 0
  )
    return false;
  if (variable.shape !== 'array' && variable.shape !== 'aggregate') return false;
  const body = accessesOf(nest.at(-1)!.children);
  const varying = body
    .filter((access) => isScalar(access) && writes(access) && access.step.kind !== 'loop')
    .map((access) => access.name);
  varying.push(...nest.map(({ range }) => range!.variable));
  const followsLoop = ({ subscripts, leaf }: Access): boolean =>
    leaf?.shape === 'pointer' || subscripts.some((one) => varying.some((counter) => mentions(one, counter)));
  if (accesses.some(followsLoop) || !accesses.some(({ mode }) => mode === 'read')) return false;
  return procedure.body.allAccesses.every((access) => access.name !== name || nest[0].contains(access.step.start));
}

/** Decides, for each variable that a nest of loops writes, whether iterations need their own copies. */
export function sharingOf(nest: readonly Step[], facts: SharingFacts): Sharing {
  const counters = nest.map(({ range }) => range!.variable);
  const sharing: Sharing = {
    private: new Set([...facts.private].filter((name) => !counters.includes(name) && !facts.reductions.has(name))),
    firstprivate: new Set(),
    lastprivate: new Set(),
    reductions: new Map(facts.reductions),
    shared: new Set(),
    discarded: new Set(),
    obstacle: undefined,
  };
  const outer = accessesOf(nest.at(-1)!.children).filter(
    (access) => access.mode !== 'call' && !isDeclaredIn(access, nest[0]),
  );
  for (const [name, accesses] of groupBy(outer, (access) => access.name)) {
    if (!accesses.some(writes) || counters.includes(name) || sharing.private.has(name) || sharing.reductions.has(name))
      continue;
    if (accesses.some(facts.isAtomic)) continue;
    if (accesses.some((access) => isScalar(access) && writes(access))) {
      if (accesses.every(facts.isPrivateBelow)) sharing.private.add(name);
      else shareScalar(accesses, nest, facts, sharing);
    } else if (facts.impliedReduction(name)) {
      sharing.reductions.set(name, facts.impliedReduction(name)!);
    } else if (isScratch(accesses, nest, facts)) {
      sharing.private.add(name);
    }
  }
  return sharing;
}
