import { flatMapped, joined, NOTHING } from '../loops/lists';
import { accessesOf, isPartOf, setsScalar } from '../loops/model';
import type { MapItem, MapType } from '../openmp/directive';
import { wordSet } from '../syntax/spans';
import { isAssumedSize } from '../syntax/variables';
import { clauseItems, hasPath, isBarePointer, type Item, readItem, readItems } from './items';
import { Blocked } from './notes';
import { mayHaveGaps, withoutGaps } from './sections';
import type { FilePort, Site } from './site';
import { isShallowOwner, mayMoveWithOwner, movesAsStorage, steadyOwners } from './storage';

export interface Mapping extends MapItem {
  item: Item;
  /** The OpenACC clause that asks for it. */
  clause: string;
  /** For plain storage, the names that hold its address and size. */
  bytes?: string;
}

const MAP_TYPES = new Map<string, MapType>([
  ['copy', 'tofrom'],
  ['copyin', 'to'],
  ['copyout', 'from'],
  ['create', 'alloc'],
  ['device_resident', 'alloc'],
  ['present', 'tofrom'],
  ['no_create', 'tofrom'],
  ['delete', 'release'],
]);
export const DATA_CLAUSES = wordSet('copy copyin copyout create present no_create device_resident link');

export function retyped({ text, item, clause, bytes }: Mapping, type: MapType): Mapping {
  return { type, text, item, clause, bytes };
}

/** The items that some clauses name in a site and in the constructs round it. */
export function itemsAround(
  site: Site | undefined,
  file: FilePort,
  clauses: ReadonlySet<string> | string,
): readonly Item[] {
  return site ? joined(readItems(site, file, clauses), itemsAround(site.parent, file, clauses)) : NOTHING;
}

/** The items that some clauses name, and that hold where `site` stands: its own, those round it, and those declared. */
export function visibleItems(site: Site, file: FilePort, clauses: ReadonlySet<string> | string): readonly Item[] {
  const isInSight = ({ name }: Item): boolean => (site.procedure?.variable(name, site.start)?.offset ?? -1) < 0;
  return joined(
    itemsAround(site, file, clauses),
    flatMapped(file.declares, (one) => {
      if (one.start >= site.start) return NOTHING;
      if (!one.procedure) return readItems(one, file, clauses).filter(isInSight);
      return one.procedure === site.procedure ? readItems(one, file, clauses) : NOTHING;
    }),
  );
}

/** The items that `enter data` directives earlier in the same procedure name. */
export function enteredItems(site: Site, file: FilePort): readonly Item[] {
  return flatMapped(file.sitesIn(site.procedure), (one) =>
    one.start < site.start && one.directive.name === 'enter data' ? readItems(one, file, DATA_CLAUSES) : NOTHING,
  );
}

export function reportBarePointer({ text }: Item, site: Site, file: FilePort): void {
  file.notes.add('acc-bare-pointer', site.start, `\`${text}\` is a pointer, and its clause gives no section.`);
}

/** The section that a C parameter's declaration gives it, as in `double a[n][m]`. */
export function declaredSection({ leaf, text }: Pick<Item, 'leaf' | 'text'>): string | undefined {
  return leaf?.shape === 'pointer' && leaf.bounds[0] ? `${text}[0:${leaf.bounds[0]}]` : undefined;
}

function cText(item: Item, kind: string, site: Site, file: FilePort): string | undefined {
  const isPresence = kind === 'present' || kind === 'no_create';
  if (item.text === 'this') return 'this[:1]';
  // A target region finds what is present through the pointer, and what is absent may not exist at all.
  if (kind === 'no_create' && item.leaf?.shape === 'pointer') return undefined;
  if (!isBarePointer(item)) {
    // What an unknown name is decides how to map it, and the compiler's own rule gets that right.
    const isUnknown = item.subscripts.length === 0 && (!item.leaf || item.leaf.shape === 'unknown');
    return isPresence && isUnknown ? undefined : item.text;
  }
  if (isPresence) return undefined;
  const hasSection = site.directive.clauses.some(({ items }) => items.some((text) => text.startsWith(`${item.text}[`)));
  if (declaredSection(item) || hasSection) return declaredSection(item);
  if (site.directive.compute)
    return accessesOf(site.steps).some((one) => one.name === item.text && setsScalar(one)) ? item.text : undefined;
  if (kind === 'delete') return `${item.text}[:0]`;
  if (site.directive.name !== 'declare') reportBarePointer(item, site, file);
  return item.text;
}

/** OpenMP maps allocatable components with the variable that holds them, so a later map finds them present. */
function isMappedWithOwner(item: Item, site: Site, file: FilePort): boolean {
  if (!mayMoveWithOwner(item, site, file)) return false;
  const around = itemsAround(site.parent, file, DATA_CLAUSES);
  const earlier = joined(around, enteredItems(site, file));
  if (site.directive.name === 'exit data') return !hasPath(around, item.path);
  const isOwner = (one: Item): boolean => isPartOf(item.path, one.path) && !isShallowOwner(one, site, file);
  return earlier.some(isOwner) && !hasPath(earlier, item.path);
}

function fortranText(item: Item, kind: string): string | undefined {
  const isUnsized = kind === 'present' && item.subscripts.length === 0 && isAssumedSize(item.leaf);
  return item.variable?.constant || isUnsized ? undefined : mayHaveGaps(item) ? withoutGaps(item) : item.text;
}

/** Undefined if the item needs no map. */
function mappingOf(item: Item, kind: string, site: Site, file: FilePort): Mapping | undefined {
  // A data region would hold what it finds absent, and copy that back over the host's changes.
  if (kind === 'no_create' && !site.directive.compute) return undefined;
  // A map would hold components or a descriptor too, and on a target region flang 22 would copy a present owner.
  if ((kind === 'present' || kind === 'no_create') && movesAsStorage(item, site, file)) return undefined;
  // The region may aim the pointer elsewhere.
  if (kind === 'present' && file.isFortran && item.leaf?.refers && site.directive.name === 'data') return undefined;
  const text = file.isFortran ? fortranText(item, kind) : cText(item, kind, site, file);
  if (text === undefined) return undefined;
  let type = MAP_TYPES.get(kind)!;
  // What lies in the gaps must come back as it was.
  if (type === 'from' && file.isFortran && site.directive.name !== 'exit data' && mayHaveGaps(item)) type = 'tofrom';
  // What a pointer leads to may be constant although the pointer is not.
  const isConstant = item.leaf?.constant && !(isBarePointer(item) && text === item.text);
  if (type === 'tofrom' && (isConstant || (item.variable?.intent === 'in' && !item.leaf?.refers))) type = 'to';
  if (
    (type === 'to' || type === 'from' || type === 'tofrom') &&
    kind.startsWith('copy') &&
    isMappedWithOwner(item, site, file)
  )
    type = `always, ${type}`;
  return { type, text, item, clause: kind };
}

/** The one map type that does the work of two. */
function bothTypes(one: MapType, other: MapType): MapType {
  const copying = [one, other].filter((type) => type !== 'alloc' && type !== 'release');
  return one === other ? one : copying.length === 1 ? copying[0] : 'tofrom';
}

/** The maps for a directive's data clauses. An item that two clauses name is mapped once. */
export function mappingsOf(site: Site, file: FilePort): Mapping[] {
  const mappings: Mapping[] = [];
  const squeezed = ({ text }: Mapping): string => file.fold(text).replaceAll(' ', '');
  const add = (mapping: Mapping): void => {
    const at = mappings.findIndex((one) => one.item.name === mapping.item.name && squeezed(one) === squeezed(mapping));
    if (at < 0) mappings.push(mapping);
    else mappings[at] = retyped(mapping, bothTypes(mappings[at].type, mapping.type));
  };
  site.directive.clauses.forEach(({ name: kind, modifier }, position) => {
    if (!MAP_TYPES.has(kind)) return;
    if (modifier && modifier !== 'readonly') throw new Blocked(`OpenMP has no \`${modifier}\` modifier.`);
    clauseItems(site, file, position).forEach((item) => {
      const mapping = mappingOf(item, kind, site, file);
      if (mapping) add(mapping);
    });
  });
  return mappings;
}

/** The maps for a `data` construct: those of its clauses, and ahead of them the owners that no clause names. */
export function regionMappings(site: Site, file: FilePort): readonly Mapping[] {
  const mappings = mappingsOf(site, file);
  if (!file.isFortran) return mappings;
  const mapped = mappings.filter(({ clause }) => clause !== 'present').map(({ item }) => item);
  const owners = steadyOwners(mapped, site)
    .map((text) => readItem(text, site, file))
    .filter(
      ({ path }) => !hasPath(visibleItems(site, file, DATA_CLAUSES), path) && !hasPath(enteredItems(site, file), path),
    );
  return joined<Mapping>(
    owners.map((item) => ({ type: 'to', text: item.text, item, clause: 'copyin' })),
    mappings,
  );
}
