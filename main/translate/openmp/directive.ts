import type { LoopPlan } from '../loops/planner';
import { groupBy } from '../loops/model';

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
  { nest, levels, sharing }: LoopPlan,
  isFortran: boolean,
  spell: (name: string) => string,
): OmpDirective {
  const words = { teams: 'teams distribute', threads: isFortran ? 'parallel do' : 'parallel for', lanes: 'simd' };
  const reductions = groupBy([...sharing.reductions.values()], ({ operator }) => operator);
  // flang 22 miscounts a `simd` loop whose counter has no clause and is private in the construct round it.
  const counters = isFortran && levels.join() === 'lanes' ? nest.map(({ range }) => range!.variable) : [];
  const copies = { ...sharing, private: [...counters, ...sharing.private] };
  return directive(
    levels.map((level) => words[level]).join(' '),
    clause('collapse', nest.length > 1 ? [`${nest.length}`] : []),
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

export function directiveText({ name, clauses }: OmpDirective, upperCase: boolean): string {
  const keyword = (word: string): string => (upperCase ? word.toUpperCase() : word);
  const written = clauses.map(({ name: kind, modifier, items }) => {
    const head = modifier === undefined ? '' : `${keyword(modifier)}:${kind === 'reduction' ? '' : ' '}`;
    return `${kind && ' '}${keyword(kind)}(${head}${items.join(', ')})`;
  });
  return keyword(name) + written.join('');
}
