import { flatMapped, joined, NOTHING } from '../loops/lists';
import { type Clause, clause, directive, type Line, mapClauses, type MapItem, type MapType } from '../openmp/directive';
import { wordSet } from '../syntax/spans';
import { isAssumedSize } from '../syntax/variables';
import { clauseItems, hasPath, isBarePointer, type Item, readItems } from './items';
import { Blocked } from './notes';
import { clauseOf } from './parse';
import { eachRow, hasRows, mayHaveGaps, withoutGaps } from './sections';
import type { FilePort, Site } from './site';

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
  return joined(
    itemsAround(site, file, clauses),
    flatMapped(file.declares, (one) =>
      one.start < site.start && (!one.procedure || one.procedure === site.procedure)
        ? readItems(one, file, clauses)
        : NOTHING,
    ),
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
  if (!isBarePointer(item)) {
    // What an unknown name is decides how to map it, and the compiler's own rule gets that right.
    const isUnknown = item.subscripts.length === 0 && (!item.leaf || item.leaf.shape === 'unknown');
    return isPresence && isUnknown ? undefined : item.text;
  }
  if (isPresence) return undefined;
  const hasSection = site.directive.clauses.some(({ items }) => items.some((text) => text.startsWith(`${item.text}[`)));
  if (declaredSection(item) || hasSection) return declaredSection(item);
  if (site.directive.compute) return undefined;
  if (kind === 'delete') return `${item.text}[:0]`;
  if (site.directive.name !== 'declare') reportBarePointer(item, site, file);
  return item.text;
}

/** OpenMP maps allocatable components with the variable that holds them, so a later map finds them present. */
function isMappedWithOwner(item: Item, site: Site, file: FilePort): boolean {
  if (item.names.length < 2 || !item.leaf?.allocatable) return false;
  const around = itemsAround(site.parent, file, DATA_CLAUSES);
  const earlier = joined(around, enteredItems(site, file));
  if (site.directive.name === 'exit data') return !hasPath(around, item.path);
  return earlier.some(({ path }) => item.path.startsWith(`${path}.`)) && !hasPath(earlier, item.path);
}

function fortranText(item: Item, kind: string): string | undefined {
  const isUnsized = kind === 'present' && item.subscripts.length === 0 && isAssumedSize(item.leaf);
  return item.variable?.constant || isUnsized ? undefined : mayHaveGaps(item) ? withoutGaps(item) : item.text;
}

/** Undefined if the item needs no map. */
function mappingOf(item: Item, kind: string, site: Site, file: FilePort): Mapping | undefined {
  const text = file.isFortran ? fortranText(item, kind) : cText(item, kind, site, file);
  if (text === undefined) return undefined;
  let type = MAP_TYPES.get(kind)!;
  // What lies in the gaps must come back as it was.
  if (type === 'from' && file.isFortran && site.directive.name !== 'exit data' && mayHaveGaps(item)) type = 'tofrom';
  if (type === 'tofrom' && (item.leaf?.constant || (item.variable?.intent === 'in' && !item.leaf?.refers))) type = 'to';
  if ((type === 'to' || type === 'from') && kind !== 'present' && isMappedWithOwner(item, site, file))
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

const isRowwise = ({ item }: Mapping, file: FilePort): boolean => !file.isFortran && hasRows(item);

/** The mappings that cannot share a directive with the rest: rows behind pointers, and further sections of one array. */
export function standingApart(mappings: readonly Mapping[], file: FilePort): Mapping[] {
  return mappings.filter(
    (mapping, at) => isRowwise(mapping, file) || mappings.findIndex(({ item }) => item.path === mapping.item.path) < at,
  );
}

export function ifClause({ directive: acc }: Site): Clause | undefined {
  const condition = clauseOf(acc, 'if');
  return condition && clause('if', condition.items);
}

/** Stand-alone directives for the maps, as few as can hold them. */
function standAlone(
  name: string,
  mappings: readonly Mapping[],
  condition: Clause | undefined,
  file: FilePort,
): readonly Line[] {
  const isExit = name === 'target exit data';
  const lineFor = (items: readonly MapItem[]): Line => directive(name, ...mapClauses(items), condition);
  const groups: Mapping[][] = [];
  const rows = flatMapped(mappings, (mapping) => {
    if (isRowwise(mapping, file)) {
      return eachRow(mapping.item, isExit, (text, holdsPointers) => [
        lineFor([{ type: !holdsPointers ? mapping.type : isExit ? 'release' : 'alloc', text }]),
      ]);
    }
    const group = groups.find((others) => others.every(({ item }) => item.path !== mapping.item.path));
    if (group) group.push(mapping);
    else groups.push([mapping]);
    return NOTHING;
  });
  return joined(groups.map(lineFor), rows);
}

function firstHalf(mapping: Mapping): Mapping {
  const { type } = mapping;
  return retyped(mapping, type === 'always, to' ? type : type.startsWith('to') ? 'to' : 'alloc');
}

function secondHalf(mapping: Mapping): Mapping {
  const { type } = mapping;
  return retyped(
    mapping,
    type === 'always, from' || type === 'delete' ? type : type.endsWith('from') ? 'from' : 'release',
  );
}

/** The first half of each map, as `enter data`. */
export function enterLines(mappings: readonly Mapping[], file: FilePort, condition?: Clause): readonly Line[] {
  return standAlone('target enter data', mappings.map(firstHalf), condition, file);
}

/** The second half of each map, as `exit data`. */
export function exitLines(mappings: readonly Mapping[], file: FilePort, condition?: Clause): readonly Line[] {
  return standAlone('target exit data', mappings.map(secondHalf), condition, file);
}
