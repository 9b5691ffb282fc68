import { flatMapped, joined, NOTHING } from '../loops/lists';
import { accessesOf, setsScalar } from '../loops/model';
import { type Clause, clause, directive, type Line, mapClauses, type MapItem, type MapType } from '../openmp/directive';
import { wordSet } from '../syntax/spans';
import { isAssumedSize } from '../syntax/variables';
import { clauseItems, hasPath, isBarePointer, type Item, readItem, readItems } from './items';
import { Blocked } from './notes';
import { isShallowOwner, mayMoveWithOwner, movesAsStorage, steadyOwners, storageLines } from './storage';
import { clauseOf } from './parse';
import { eachRow, hasRows, mayHaveGaps, withoutGaps } from './sections';
import { conditional, type FilePort, type Site } from './site';

export interface Mapping extends MapItem {
  item: Item;
  /** The OpenACC clause that asks for it. */
  clause: string;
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

export function retyped({ text, item, clause }: Mapping, type: MapType): Mapping {
  return { type, text, item, clause };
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
  const isOwner = (one: Item): boolean => item.path.startsWith(`${one.path}.`) && !isShallowOwner(one, site, file);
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

const isStorage = ({ item, clause }: Mapping, site: Site, file: FilePort): boolean =>
  movesAsStorage(item, site, file) && clause !== 'private';
const isRowwise = ({ item }: Mapping, file: FilePort): boolean => !file.isFortran && hasRows(item);

/** Of an owner and its component in one directive, flang 22 maps only the component. */
const owns = ({ item }: Mapping, other: Mapping, file: FilePort): boolean =>
  file.isFortran && other.item.names.length > item.names.length && other.item.path.startsWith(`${item.path}.`);

/** The mappings that cannot share a directive with the rest: rows, plain storage, owners, and further sections of one array. */
export function standingApart(mappings: readonly Mapping[], site: Site, file: FilePort): Mapping[] {
  return mappings.filter(
    (mapping, at) =>
      isRowwise(mapping, file) ||
      isStorage(mapping, site, file) ||
      mappings.some(
        (other, position) => (position < at && other.item.path === mapping.item.path) || owns(mapping, other, file),
      ),
  );
}

export function ifClause({ directive: acc }: Site): Clause | undefined {
  const condition = clauseOf(acc, 'if');
  return condition && clause('if', condition.items);
}

export function attachment(kind: 'attach' | 'detach', pointer: string, site: Site, file: FilePort): Line {
  file.routines.push({ name: `pw_${kind}`, offset: site.start });
  return conditional(site, `pw_${kind}((void **)&${pointer});`);
}

/** Stand-alone directives for the maps, as few as can hold them. */
function standAlone(name: string, mappings: readonly Mapping[], site: Site, file: FilePort): readonly Line[] {
  const condition = ifClause(site);
  const isExit = name === 'target exit data';
  const lineFor = (items: readonly MapItem[]): Line => directive(name, ...mapClauses(items), condition);
  const groups: Mapping[][] = [];
  let owners: readonly Line[] = NOTHING;
  const depthOf = ({ item }: Mapping): number => item.names.length;
  const ordered =
    file.isFortran && mappings.some((one) => depthOf(one) > 1)
      ? mappings.toSorted((one, other) => depthOf(one) - depthOf(other))
      : mappings;
  const rows = flatMapped(ordered, (mapping) => {
    const isPlain = isStorage(mapping, site, file);
    if (isPlain || mappings.some((other) => owns(mapping, other, file))) {
      const lines = isPlain ? storageLines(mapping.type, mapping.text, site, file) : [lineFor([mapping])];
      owners = isExit ? joined(lines, owners) : joined(owners, lines);
      return NOTHING;
    }
    if (isRowwise(mapping, file)) {
      return eachRow(mapping.item, isExit, (text, holdsPointers, pointer) => {
        const line = lineFor([{ type: !holdsPointers ? mapping.type : isExit ? 'release' : 'alloc', text }]);
        // GCC 12 attaches only members by itself.
        return pointer && !isExit ? [line, attachment('attach', pointer, site, file)] : [line];
      });
    }
    const group = groups.find((others) => others.every(({ item }) => item.path !== mapping.item.path));
    if (group) group.push(mapping);
    else groups.push([mapping]);
    return NOTHING;
  });
  const lines = joined(groups.map(lineFor), rows);
  return isExit ? joined(lines, owners) : joined(owners, lines);
}

function firstHalf(mapping: Mapping): Mapping {
  const { type } = mapping;
  return retyped(mapping, type.startsWith('always, to') ? 'always, to' : type.startsWith('to') ? 'to' : 'alloc');
}

function secondHalf(mapping: Mapping): Mapping {
  const { type } = mapping;
  if (!type.endsWith('from')) return retyped(mapping, type === 'delete' ? type : 'release');
  return retyped(mapping, type.startsWith('always') ? 'always, from' : 'from');
}

/** The first half of each map, as `enter data`. */
export function enterLines(mappings: readonly Mapping[], site: Site, file: FilePort): readonly Line[] {
  return standAlone('target enter data', mappings.map(firstHalf), site, file);
}

/** The second half of each map, as `exit data`. */
export function exitLines(mappings: readonly Mapping[], site: Site, file: FilePort): readonly Line[] {
  return standAlone('target exit data', mappings.map(secondHalf), site, file);
}
