import { groupBy, named, NOTHING, withoutRepeats } from '../loops/lists';
import { counterOf } from '../loops/model';
import type { LoopPlan } from '../loops/planner';

/** The lanes of an AMD wavefront. */
const MOST_LANES = 64;
/** Without it, flang 22 vectorises a device's `simd` loop with one private copy for all its lanes. */
export const SAFE_LENGTH = clause('safelen', [`${MOST_LANES}`]);

/**
 * An ordinary size for a team. GCC counts it in warps, and so starts as many as a multiprocessor holds. That speeds up
 * long work, and takes longer to start.
 */
const FULL_TEAMS = clause('thread_limit', ['256']);
/** GCC starts few teams and gives each one block of iterations, so that one team may get all the costly ones. */
const TEAMS_TAKE_TURNS = clause('dist_schedule', ['static', '1']);

export interface Clause {
  name: string;
  /** What stands ahead of the colon: a map type or a reduction operator. */
  modifier: string | undefined;
  items: readonly string[];
}

/** An OpenMP directive without its sentinel. Keywords are in lower case, and items as the source spells them. */
export interface OmpDirective {
  name: string;
  clauses: readonly Clause[];
}

/** A directive, or a line of code. */
export type Line = OmpDirective | string;

type Copy = 'to' | 'from' | 'tofrom';
export type MapType = Copy | `always, ${Copy}` | 'alloc' | 'release' | 'delete';

export interface MapItem {
  type: MapType;
  text: string;
}

/** Gives a name as the source writes it. */
export type Speller = (name: string) => string;

const hasItems = (one: Clause | undefined): one is Clause => !!one && one.items.length > 0;

/** Clauses with no items are left out. */
export function directive(name: string, ...clauses: (Clause | undefined)[]): OmpDirective {
  return { name, clauses: clauses.filter(hasItems) };
}

export function clause(name: string, items: readonly string[], modifier?: string): Clause {
  return { name, modifier, items: withoutRepeats(items) };
}

/** One clause for each modifier that the entries have. */
function clausesBy<Entry>(
  name: string,
  entries: readonly Entry[],
  modifierOf: (entry: Entry) => string,
  itemOf: (entry: Entry) => string,
): readonly Clause[] {
  if (entries.length === 0) return NOTHING;
  const clauses: Clause[] = [];
  groupBy(entries, modifierOf).forEach((group, modifier) => clauses.push(clause(name, group.map(itemOf), modifier)));
  return clauses;
}

export function mapClauses(items: readonly MapItem[]): readonly Clause[] {
  return clausesBy(
    'map',
    items,
    ({ type }) => type,
    ({ text }) => text,
  );
}

export function collapseClause(depth: number): Clause | undefined {
  return depth > 1 ? clause('collapse', [`${depth}`]) : undefined;
}

/** The loop construct for a plan. */
export function loopDirective(plan: LoopPlan, isFortran: boolean, spell: Speller): OmpDirective {
  const { nest, levels, sharing } = plan;
  const threads = isFortran ? 'parallel do' : 'parallel for';
  const words = levels.map((level) => (level === 'teams' ? 'teams distribute' : level === 'lanes' ? 'simd' : threads));
  const isSimd = isFortran && levels[0] === 'lanes';
  const copies = (kind: string, names: readonly string[]): Clause | undefined =>
    names.length > 0 ? clause(kind, names.map(spell)) : undefined;
  return directive(
    words.join(' '),
    collapseClause(nest.length),
    isSimd ? SAFE_LENGTH : undefined,
    levels.length === 1 && levels[0] === 'teams' ? TEAMS_TAKE_TURNS : undefined,
    plan.hasLongIterations ? FULL_TEAMS : undefined,
    // flang 22 miscounts a `simd` loop whose counter has no clause and is private in the construct round it.
    copies('private', isSimd ? nest.map(counterOf).concat(sharing.private) : sharing.private),
    copies('firstprivate', sharing.firstprivate),
    copies('lastprivate', sharing.lastprivate),
    ...clausesBy(
      'reduction',
      sharing.reductions,
      ({ operator }) => operator,
      ({ item }) => spell(item),
    ),
  );
}

/** The lines above and below a loop that is a target region of its own. */
export function onTarget(
  loop: OmpDirective,
  clauses: readonly Clause[],
  isFortran: boolean,
): { above: readonly Line[]; below: readonly Line[] } {
  const all = loop.clauses.concat(clauses.filter(hasItems));
  // On a combined target construct, flang takes no `firstprivate`, and GCC 12 reads a device address on the host.
  const isApart = isFortran && !!(named(loop.clauses, 'firstprivate') ?? named(all, 'has_device_addr'));
  return isApart
    ? { above: [directive('target', ...clauses), loop], below: [directive('end target')] }
    : { above: [{ name: `target ${loop.name}`, clauses: all }], below: NOTHING };
}

/** Gives a Fortran name, which the analysis holds in lower case, as `text` spells it. */
function spellingIn(text: string, name: string): string {
  if (!/^[a-z]\w*$/.test(name)) return name;
  const lowered = text.toLowerCase();
  for (let at = lowered.indexOf(name); at >= 0; at = lowered.indexOf(name, at + 1)) {
    if (!/\w/.test(text.charAt(at - 1) + text.charAt(at + name.length))) return text.slice(at, at + name.length);
  }
  return name;
}

const asWritten: Speller = (name) => name;

/** Spells names as one part of a file does. */
export function spellerFor(
  { text, isFortran }: { text: string; isFortran: boolean },
  start = 0,
  end = text.length,
): Speller {
  return isFortran ? (name) => spellingIn(text.slice(start, end), name) : asWritten;
}

/** The structures that lead to a C pointer member: `a->b.c` is reached through `a[:1]`. */
export function ownersOf(member: string): string[] {
  const arrows = [...member.matchAll(/->/g)].map(({ index }) => `${member.slice(0, index)}[:1]`);
  const root = /^\w+(?=\.)/.exec(member)?.[0];
  return [...(root ? [root] : []), ...arrows].filter((owner) => owner !== 'this[:1]');
}

export function directiveText({ name, clauses }: OmpDirective, upperCase: boolean): string {
  let text = upperCase ? name.toUpperCase() : name;
  for (let at = 0; at < clauses.length; at++) {
    const { name: kind, modifier, items } = clauses[at];
    const head = `${kind && ' '}${kind}(${modifier === undefined ? '' : modifier + (kind === 'reduction' ? ':' : ': ')}`;
    text += `${upperCase ? head.toUpperCase() : head}${items.length === 1 ? items[0] : items.join(', ')})`;
  }
  return text;
}
