// Which maps may share one `enter data` or `exit data` directive.
import { joined, NOTHING } from '../loops/lists';
import { directive, type Line, mapClauses, type MapItem } from '../openmp/directive';
import { hasPath } from './items';
import { DATA_CLAUSES, enteredItems, type Mapping, retyped, visibleItems } from './mappings';
import { type FilePort, ifClause, type Site } from './site';
import { isAttached } from './storage';

export const ENTER = 'target enter data';
export const EXIT = 'target exit data';

const areSiblings = ({ item }: Mapping, { item: other }: Mapping): boolean =>
  item.name === other.name && item.path !== other.path && item.names.length > 1 && other.names.length > 1;

/** Components that lie inside their owner come last, since only the owner's last release copies them back. */
const byAttachment = (one: Mapping, other: Mapping): number =>
  Number(isAttached(other.item)) - Number(isAttached(one.item));

/** As few groups as keep apart the mappings that clash. */
function grouped(mappings: readonly Mapping[], clash: (one: Mapping, other: Mapping) => boolean): Mapping[][] {
  const groups: Mapping[][] = [];
  for (const mapping of mappings) {
    const group = groups.find((others) => !others.some((other) => clash(mapping, other)));
    if (group) group.push(mapping);
    else groups.push([mapping]);
  }
  return groups;
}

const areSame = (one: Mapping, other: Mapping): boolean => one.item.path === other.item.path;
const needOwnHolds = (one: Mapping, other: Mapping): boolean =>
  areSiblings(one, other) && (isAttached(one.item) || isAttached(other.item));

export function mapLine(name: string, items: readonly MapItem[], site: Site): Line {
  return directive(name, ...mapClauses(items), ifClause(site));
}

/**
 * With flang, a directive holds an owner once however many components it names, and the program may release them in
 * other company. So each gets a directive of its own. Where the owner may be absent, they are first mapped together, so
 * that their descriptors lie in one block.
 */
export function sharedLines(name: string, mappings: readonly Mapping[], site: Site, file: FilePort): readonly Line[] {
  const linesOf = (groups: Mapping[][]): Line[] => groups.map((group) => mapLine(name, group, site));
  const mayClash = file.isFortran && /^(?:enter|exit)/.test(site.directive.name);
  const siblings = mayClash ? mappings.filter((one) => mappings.some((other) => needOwnHolds(one, other))) : NOTHING;
  if (siblings.length === 0) return linesOf(grouped(mappings, areSame));
  const apart = (some: readonly Mapping[]): Line[] =>
    linesOf(grouped(some.toSorted(byAttachment), (one, other) => areSame(one, other) || needOwnHolds(one, other)));
  const held = joined(visibleItems(site, file, DATA_CLAUSES), enteredItems(site, file));
  const loose: readonly Mapping[] = name === ENTER ? siblings.filter(({ item }) => !hasPath(held, item.name)) : NOTHING;
  if (loose.length === 0) return apart(mappings);
  const as = (type: MapItem['type']): Mapping[] => loose.map((one) => retyped(one, type));
  return [
    ...linesOf(grouped(loose, areSame)),
    ...apart([...mappings.filter((one) => !loose.includes(one)), ...as('alloc')]),
    ...grouped(as('release'), areSame).map((group) => mapLine(EXIT, group, site)),
  ];
}
