import { jumpOutOf } from '../loops/flow';
import { flatMapped, joined, NOTHING } from '../loops/lists';
import { clause, directive, type Line, mapClauses } from '../openmp/directive';
import { wordSet } from '../syntax/spans';
import { hasPath, isBarePointer, type Item, readItems } from './items';
import {
  DATA_CLAUSES,
  declaredSection,
  enteredItems,
  type Mapping,
  mappingsOf,
  regionMappings,
  reportBarePointer,
  retyped,
} from './mappings';
import { Blocked } from './notes';
import { clauseOf, itemsOf } from './parse';
import { ifPresent, mayBeAbsent } from './presence';
import { eachPiece, eachRow, hasRows, mayHaveGaps } from './sections';
import { type FilePort, outwardFrom, type Site } from './site';
import { attachment, enterLines, exitLines, ifClause, standingApart } from './stand-alone';
import { isAttached, isSwapped, storageLines } from './storage';

/** Fortran has no routine for this. Mapping a pointer attaches it, but also holds its target, which is then let go. */
function fortranAttachLines(items: readonly string[], isAttach: boolean, site: Site, file: FilePort): readonly Line[] {
  const [name, type, amends] = isAttach ? ['enter', 'alloc', 'release'] : ['exit', 'release', 'alloc'];
  const map = directive(`target ${name} data`, clause('map', items, type), ifClause(site));
  const counts = items.flatMap((text) => storageLines(amends, text, site, file));
  return isAttach ? [map, ...counts] : [...counts, map];
}

function attachLines(site: Site, kind: 'attach' | 'detach', file: FilePort): readonly Line[] {
  const items = itemsOf(site.directive, kind);
  if (items.length === 0) return NOTHING;
  if (file.isFortran) return fortranAttachLines(items, kind === 'attach', site, file);
  return items.map((item) => attachment(kind, item, site, file));
}

export interface DataRegion {
  opening: readonly Line[];
  closing: readonly Line[];
}

const RELEASES = wordSet('copyout delete');
const NO_REGION: DataRegion = { opening: NOTHING, closing: NOTHING };
export const END_TARGET_DATA = [directive('end target data')];

/** The lines that hold data on the device for the length of a construct. */
export function dataRegion(site: Site, mappings: readonly Mapping[], file: FilePort): DataRegion {
  if (clauseOf(site.directive, 'attach'))
    throw new Blocked('OpenMP attaches a pointer only where it maps a section of it.');
  if (mappings.length === 0) return NO_REGION;
  const condition = ifClause(site);
  const apart = standingApart(mappings, site, file);
  const together = apart.length === 0 ? mappings : mappings.filter((mapping) => !apart.includes(mapping));
  const opening = together.length > 0 ? [directive('target data', ...mapClauses(together), condition)] : NOTHING;
  const closing = together.length > 0 && file.isFortran ? END_TARGET_DATA : NOTHING;
  if (apart.length === 0) return { opening, closing };
  const [open, close] = file.isFortran ? [[], []] : [['{'], ['}']];
  return {
    opening: [...open, ...enterLines(apart, site, file), ...opening],
    closing: [...closing, ...exitLines(apart, site, file), ...close],
  };
}

export function assertStructured(site: Site): void {
  if (jumpOutOf(site.steps))
    throw new Blocked(`A jump leaves this \`${site.directive.name}\` construct, which OpenMP does not allow.`);
}

/** Returns what writes the construct's end, once its inside is done. */
export function translateData(site: Site, file: FilePort): () => void {
  const mappings = regionMappings(site, file);
  // A region that only asserts presence does nothing, so a jump may leave it.
  const isIdle = mappings.every((mapping) => mapping.clause === 'present') && jumpOutOf(site.steps);
  if (!isIdle) assertStructured(site);
  const { opening, closing } = dataRegion(site, isIdle ? [] : mappings, file);
  file.rewrite(site, opening, 'data');
  return () => file.close(site, closing, 'data');
}

/** LLVM 22 keeps a component's first bounds for as long as its owner is on the device, unless it is updated. */
function newBoundsLines(mappings: readonly Mapping[], site: Site, file: FilePort): readonly Line[] {
  const wasReleased = ({ path }: Item): boolean =>
    file
      .sitesIn(site.procedure)
      .some(
        (one) =>
          one.start < site.start && one.directive.name === 'exit data' && hasPath(readItems(one, file, RELEASES), path),
      );
  const resized = mappings
    .filter(({ item }) => item.names.length === 2 && item.leaf?.allocatable && wasReleased(item))
    .map(({ text }) => text);
  return resized.length > 0 ? [directive('target update', clause('to', resized), ifClause(site))] : NOTHING;
}

export function translateEnterData(site: Site, file: FilePort): void {
  const mappings = mappingsOf(site, file);
  const lines = joined(enterLines(mappings, site, file), newBoundsLines(mappings, site, file));
  file.rewrite(site, joined(lines, attachLines(site, 'attach', file)), 'data');
}

/** OpenACC counts regions apart from `enter data`, so `exit data` never takes away what a region holds. */
function mayRelease({ item }: Mapping, site: Site, file: FilePort): boolean {
  const holder = outwardFrom(site.parent).find((one) => hasPath(readItems(one, file, DATA_CLAUSES), item.path));
  if (!holder) return true;
  if (clauseOf(site.directive, 'finalize'))
    throw new Blocked(`\`finalize\` would take \`${item.base}\` away from the data region that holds it.`);
  const isAssertedOnly = hasPath(readItems(holder, file, 'present'), item.path);
  if (isAssertedOnly || hasPath(enteredItems(site, file), item.path)) return true;
  const isOwn = item.variable?.storage === 'local' && !site.procedure!.parameters.includes(item.variable);
  const isHandedOn = site.procedure!.body.allAccesses.some(
    ({ name, step }) =>
      name === item.name &&
      step.start < site.start &&
      step.accesses.some(
        ({ mode, name: called }) => mode === 'call' && !/^(?:[mc]alloc|allocate|random_number)$/.test(called),
      ),
  );
  if (isOwn && !isHandedOn) return false;
  file.notes.add('acc-reference-count', site.start, `\`${item.base}\` is released inside a data region that names it.`);
  return true;
}

function updateLines(items: readonly Item[], direction: string, site: Site, file: FilePort): readonly Line[] {
  const optional = items.filter(({ variable }) => mayBeAbsent(variable, site));
  const others = items.filter((item) => !optional.includes(item));
  return joined(
    copyingLines(others, direction, site, file),
    flatMapped(optional, (item) => ifPresent(item, copyingLines([item], direction, site, file), site)),
  );
}

function copyingLines(items: readonly Item[], direction: string, site: Site, file: FilePort): readonly Line[] {
  if (items.length === 0) return NOTHING;
  const update = (...texts: string[]): Line[] => [directive('target update', clause(direction, texts), ifClause(site))];
  // GCC 12 takes no component in `target update`, and flang 22 gets their sections wrong.
  const isStorage = (item: Item): boolean => (file.isFortran && item.names.length > 1) || isSwapped(item, file);
  const updateOf = (item: Item): ((text: string) => Line[]) =>
    isStorage(item) ? (text) => storageLines(`update_${direction}`, text, site, file) : update;
  const isPieced = file.isFortran ? mayHaveGaps : hasRows;
  const textOf = (item: Item): string => (isBarePointer(item) && declaredSection(item)) || item.text;
  const plain = items.filter((item) => !isPieced(item));
  const firsts = plain.filter((item) => plain.find(({ path }) => path === item.path) === item && !isStorage(item));
  const others = flatMapped(plain, (item) => (firsts.includes(item) ? NOTHING : updateOf(item)(textOf(item))));
  const pieces = flatMapped(items.filter(isPieced), (item) =>
    file.isFortran
      ? eachPiece(item, updateOf(item))
      : eachRow(item, false, (text, holdsPointers) => (holdsPointers ? [] : update(text))),
  );
  return joined(firsts.length > 0 ? update(...firsts.map(textOf)) : NOTHING, joined(others, pieces));
}

export function translateExitData(site: Site, file: FilePort): void {
  const mappings = mappingsOf(site, file).filter((mapping) => mayRelease(mapping, site, file));
  const finalizes = clauseOf(site.directive, 'finalize') !== undefined;
  // No one map both copies back and ignores the count, or copies back less than it releases.
  const copiedFirst = mappings.filter(
    ({ type, item }) => type.endsWith('from') && (finalizes || (file.isFortran && mayHaveGaps(item))),
  );
  // `delete` on a component takes its descriptor along, and so the owner that holds that.
  const components = mappings.filter(({ item }) => finalizes && file.isFortran && isAttached(item));
  const released = mappings.map((mapping) => {
    if (finalizes) return retyped(mapping, components.includes(mapping) ? 'release' : 'delete');
    return copiedFirst.includes(mapping) ? retyped(mapping, 'release') : mapping;
  });
  const deletions = flatMapped(components, ({ text }) => storageLines('delete', text, site, file));
  const updates = updateLines(
    copiedFirst.map(({ item }) => item),
    'from',
    site,
    file,
  );
  const lines = joined(attachLines(site, 'detach', file), joined(updates, exitLines(released, site, file)));
  file.rewrite(site, joined(lines, deletions), 'data');
}

/** Whether a C section of one block of memory takes only part of each row. */
function isCutShort({ subscripts }: Item): boolean {
  return subscripts.some(
    ({ range }, depth) => depth > 0 && subscripts[depth - 1].range && (!range || !/^0?$/.test(range[0])),
  );
}

export function translateUpdate(site: Site, file: FilePort): void {
  const from = readItems(site, file, 'self');
  const to = readItems(site, file, 'device');
  if (from.length + to.length === 0) throw new Blocked('`update` names no data.', 'acc-malformed');
  for (const item of joined(from, to)) {
    if (isBarePointer(item) && !declaredSection(item)) reportBarePointer(item, site, file);
    if (!file.isFortran && !hasRows(item) && isCutShort(item)) throw new Blocked(`\`${item.text}\` is not contiguous.`);
  }
  const fetches = updateLines(from, 'from', site, file);
  const sends = updateLines(to, 'to', site, file);
  const isDeviceFirst =
    site.directive.clauses.find(({ name }) => name === 'self' || name === 'device')!.name === 'device';
  file.rewrite(site, isDeviceFirst ? joined(sends, fetches) : joined(fetches, sends), 'update');
}
