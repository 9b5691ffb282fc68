import type { LoopPlan } from '../loops/planner';
import { groupBy } from '../loops/model';

/** The lanes of an AMD wavefront. */
const MOST_LANES = 64;
/** Without it, flang 22 vectorises a device's `simd` loop with one private copy for all its lanes. */
export const SAFE_LENGTH: Clause = { name: 'safelen', items: [`${MOST_LANES}`] };

/**
 * An ordinary size for a team. GCC counts it in warps, and so starts as many as a multiprocessor holds. That speeds up
 * long work, and takes longer to start.
 */
const FULL_TEAMS: Clause = { name: 'thread_limit', items: ['256'] };
/** GCC starts few teams and gives each one block of iterations, so that one team may get all the costly ones. */
const TEAMS_TAKE_TURNS: Clause = { name: 'dist_schedule', items: ['static', '1'] };

export interface Clause {
  name: string;
  /** What stands ahead of the colon: a map type or a reduction operator. */
  modifier?: string;
  items: readonly string[];
}

/** An OpenMP directive without its sentinel. Keywords are in lower case, and items as the source spells them. */
export interface OmpDirective {
  name: string;
  clauses: readonly Clause[];
}

/** A directive, or a line of code. */
export type Line = OmpDirective | string;

export type MapType = 'to' | 'from' | 'tofrom' | 'alloc' | 'release' | 'delete' | 'always, to' | 'always, from';

export interface MapItem {
  type: MapType;
  text: string;
}

/** Clauses with no items are left out. */
export function directive(name: string, ...clauses: (Clause | undefined)[]): OmpDirective {
  return { name, clauses: clauses.filter((one): one is Clause => !!one && one.items.length > 0) };
}

export function clause(name: string, items: Iterable<string>, modifier?: string): Clause {
  return { name, modifier, items: [...new Set(items)] };
}

export function mapClauses(items: readonly MapItem[]): Clause[] {
  return [...groupBy(items, ({ type }) => type)].map(([type, group]) =>
    clause(
      'map',
      group.map(({ text }) => text),
      type,
    ),
  );
}

/** The loop construct for a plan. `spell` gives a name as the source writes it. */
export function loopDirective(
  { nest, levels, sharing, hasLongIterations }: LoopPlan,
  isFortran: boolean,
  spell: (name: string) => string,
): OmpDirective {
  const words = { teams: 'teams distribute', threads: isFortran ? 'parallel do' : 'parallel for', lanes: 'simd' };
  const reductions = groupBy([...sharing.reductions.values()], ({ operator }) => operator);
  const isSimd = isFortran && levels.join() === 'lanes';
  // flang 22 miscounts a `simd` loop whose counter has no clause and is private in the construct round it.
  const counters = isSimd ? nest.map(({ range }) => range!.variable) : [];
  const copies = { ...sharing, private: [...counters, ...sharing.private] };
  return directive(
    levels.map((level) => words[level]).join(' '),
    clause('collapse', nest.length > 1 ? [`${nest.length}`] : []),
    isSimd ? SAFE_LENGTH : undefined,
    levels.join() === 'teams' ? TEAMS_TAKE_TURNS : undefined,
    hasLongIterations ? FULL_TEAMS : undefined,
    ...(['private', 'firstprivate', 'lastprivate'] as const).map((kind) => clause(kind, [...copies[kind]].map(spell))),
    ...[...reductions].map(([operator, group]) =>
      clause(
        'reduction',
        group.map(({ item }) => spell(item)),
        operator,
      ),
    ),
  );
}

export function onTarget(loop: OmpDirective, clauses: Clause[]): OmpDirective {
  return directive(`target ${loop.name}`, ...loop.clauses, ...clauses);
}

/** The lines above and below a loop that is a target region of its own. */
export function targetLoop(
  plan: LoopPlan,
  clauses: Clause[],
  isFortran: boolean,
  spell: (name: string) => string,
): { above: Line[]; below: Line[] } {
  const loop = loopDirective(plan, isFortran, spell);
  // flang takes no `firstprivate` on a combined target construct.
  const isApart = isFortran && plan.sharing.firstprivate.size > 0;
  return isApart
    ? { above: [directive('target', ...clauses), loop], below: [directive('end target')] }
    : { above: [onTarget(loop, clauses)], below: [] };
}

/** Gives a Fortran name, which the analysis holds in lower case, as `text` spells it. */
export function spellingIn(text: string, name: string): string {
  if (!/^[a-z]\w*$/.test(name) || !/[A-Z]/.test(text)) return name;
  return new RegExp(`\\b${name}\\b`, 'i').exec(text)?.[0] ?? name;
}

/** The structures that lead to a C pointer member: `a->b.c` is reached through `a[:1]`. */
export function ownersOf(member: string): string[] {
  const arrows = [...member.matchAll(/->/g)].map(({ index }) => `${member.slice(0, index)}[:1]`);
  const root = /^\w+(?=\.)/.exec(member)?.[0];
  return [...(root ? [root] : []), ...arrows].filter((owner) => owner !== 'this[:1]');
}

export function directiveText({ name, clauses }: OmpDirective, upperCase: boolean): string {
  const keyword = (word: string): string => (upperCase ? word.toUpperCase() : word);
  const written = clauses.map(({ name: kind, modifier, items }) => {
    const head = modifier === undefined ? '' : `${keyword(modifier)}:${kind === 'reduction' ? '' : ' '}`;
    return `${kind && ' '}${keyword(kind)}(${head}${items.join(', ')})`;
  });
  return keyword(name) + written.join('');
}
