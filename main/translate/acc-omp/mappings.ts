import { type Clause, clause, directive, type Line, mapClauses, type MapItem, type MapType } from '../openmp/directive';
import { isBarePointer, type Item, readItem, readItems } from './items';
import { Blocked } from './notes';
import { clauseOf, isCompute } from './parse';
import { eachRow, hasRows, mayHaveGaps, withoutGaps } from './sections';
import { type FilePort, type Site, sitesAbove } from './site';

export interface Mapping extends MapItem {
  item: Item;
  /** The OpenACC clause that asks for it. */
  clause: string;
}

const MAP_TYPES: Record<string, MapType | undefined> = {
  copy: 'tofrom',
  copyin: 'to',
  copyout: 'from',
  create: 'alloc',
  device_resident: 'alloc',
  present: 'tofrom',
  no_create: 'tofrom',
  delete: 'release',
};
export const DATA_CLAUSES = /^(?:copy|copyin|copyout|create|present|no_create|device_resident|link)$/;

/** The items that data clauses name, and that hold where `site` stands: its own, then those round it. */
export function visibleItems(site: Site, file: FilePort, clauses = DATA_CLAUSES): Item[] {
  const declares = file
    .sitesNamed('declare')
    .filter(({ procedure, start }) => start < site.start && (!procedure || procedure === site.procedure));
  return [site, ...sitesAbove(site), ...declares].flatMap((one) => readItems(one, file, clauses));
}

/** The items that `enter data` directives earlier in the same procedure name. */
export function enteredItems(site: Site, file: FilePort): Item[] {
  const earlier = file
    .sitesIn(site.procedure)
    .filter((one) => one.directive.name === 'enter data' && one.start < site.start);
  return earlier.flatMap((one) => readItems(one, file, DATA_CLAUSES));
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
  if (isCompute(site.directive)) return undefined;
  if (kind === 'delete') return `${item.text}[:0]`;
  if (site.directive.name !== 'declare')
    file.notes.add('acc-bare-pointer', site.start, `\`${item.text}\` is a pointer, and its clause gives no section.`);
  return item.text;
}

/** OpenMP maps allocatable components with the variable that holds them, so a later map finds them present. */
function isMappedWithOwner(item: Item, site: Site, file: FilePort): boolean {
  if (item.names.length < 2 || !item.leaf?.allocatable) return false;
  const around = sitesAbove(site).flatMap((one) => readItems(one, file, DATA_CLAUSES));
  const earlier = [...around, ...enteredItems(site, file)];
  if (site.directive.name === 'exit data') return !around.some(({ path }) => path === item.path);
  return (
    earlier.some(({ path }) => item.path.startsWith(`${path}.`)) && !earlier.some(({ path }) => path === item.path)
  );
}

/** The maps for a directive's data clauses. An item that two clauses name is mapped once. */
export function mappingsOf(site: Site, file: FilePort): Mapping[] {
  const mappings = new Map<string, Mapping>();
  for (const { name: kind, modifier, items } of site.directive.clauses) {
    if (!MAP_TYPES[kind]) continue;
    if (modifier && modifier !== 'readonly') throw new Blocked(`OpenMP has no \`${modifier}\` modifier.`);
    for (const written of items) {
      const item = readItem(written, site, file);
      let type = MAP_TYPES[kind];
      let text = file.isFortran ? written : cText(item, kind, site, file);
      if (file.isFortran) {
        const isAssumedSize = item.subscripts.length === 0 && item.leaf?.bounds.at(-1)?.endsWith('*');
        if (item.variable?.constant || (isAssumedSize && kind === 'present')) text = undefined;
        else if (mayHaveGaps(item))
          [text, type] = [withoutGaps(item), type === 'from' && site.directive.name !== 'exit data' ? 'tofrom' : type];
      }
      if (text === undefined) continue;
      if (type === 'tofrom' && (item.leaf?.constant || (item.variable?.intent === 'in' && !item.leaf?.refers)))
        type = 'to';
      if ((type === 'to' || type === 'from') && kind !== 'present' && isMappedWithOwner(item, site, file))
        type = `always, ${type}`;
      const key = file.fold(text).replaceAll(' ', '');
      const other = mappings.get(key)?.type ?? type;
      if (other !== type)
        type =
          [other, type].find(
            (one) =>
              one !== 'alloc' &&
              one !== 'release' &&
              [other, type].some((weak) => weak === 'alloc' || weak === 'release'),
          ) ?? 'tofrom';
      mappings.set(key, { type, text, item, clause: kind });
    }
  }
  return [...mappings.values()];
}

export const isRowwise = ({ item }: Mapping, file: FilePort): boolean => !file.isFortran && hasRows(item);

export function ifClause({ directive: acc }: Site, modifier?: string): Clause {
  return clause('if', clauseOf(acc, 'if')?.items ?? [], modifier);
}

/** Stand-alone directives for the maps. Two sections of one array cannot share a directive. */
function standAlone(name: string, mappings: readonly Mapping[], condition: Clause, file: FilePort): Line[] {
  const groups: Mapping[][] = [];
  const rows: Line[] = [];
  for (const mapping of mappings) {
    if (isRowwise(mapping, file)) {
      const isExit = name === 'target exit data';
      const visit = (text: string, holdsPointers: boolean): Line[] => [
        directive(
          name,
          ...mapClauses([{ text, type: !holdsPointers ? mapping.type : isExit ? 'release' : 'alloc' }]),
          condition,
        ),
      ];
      rows.push(...eachRow(mapping.item, isExit, visit));
      continue;
    }
    const group = groups.find((others) => others.every(({ item }) => item.path !== mapping.item.path));
    if (group) group.push(mapping);
    else groups.push([mapping]);
  }
  return [...groups.map((group) => directive(name, ...mapClauses(group), condition)), ...rows];
}

/** The first half of each map, as `enter data`. */
export function enterLines(mappings: readonly Mapping[], condition: Clause, file: FilePort): Line[] {
  const half = ({ type }: Mapping): MapType => (type === 'always, to' ? type : type.startsWith('to') ? 'to' : 'alloc');
  return standAlone(
    'target enter data',
    mappings.map((one) => ({ ...one, type: half(one) })),
    condition,
    file,
  );
}

/** The second half of each map, as `exit data`. */
export function exitLines(mappings: readonly Mapping[], condition: Clause, file: FilePort): Line[] {
  const half = ({ type }: Mapping): MapType =>
    type === 'always, from' || type === 'delete' ? type : type.endsWith('from') ? 'from' : 'release';
  return standAlone(
    'target exit data',
    mappings.map((one) => ({ ...one, type: half(one) })),
    condition,
    file,
  );
}
