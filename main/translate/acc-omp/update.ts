import { flatMapped, joined, NOTHING } from '../loops/lists';
import { isPartOf } from '../loops/model';
import { clause, directive, type Line } from '../openmp/directive';
import { isBarePointer, type Item, readItems } from './items';
import { declaredSection, reportBarePointer } from './mappings';
import { Blocked } from './notes';
import { ifPresent, mayBeAbsent } from './presence';
import { eachPiece, eachRow, hasRows, mayHaveGaps } from './sections';
import { type FilePort, ifClause, type Site } from './site';
import { isSwapped, liesAmongDescriptors, storageLines } from './storage';

/** Clang takes a variable only once in an update, but for different members that no subscript leads to. */
function clash(one: Item, other: Item): boolean {
  const isPlainMember = ({ names, base }: Item): boolean => names.length > 1 && !base.includes('[');
  const areNested = one.path === other.path || isPartOf(one.path, other.path) || isPartOf(other.path, one.path);
  return one.name === other.name && (areNested || !isPlainMember(one) || !isPlainMember(other));
}

function copyingLines(items: readonly Item[], direction: string, site: Site, file: FilePort): readonly Line[] {
  if (items.length === 0) return NOTHING;
  const update = (...texts: string[]): Line[] => [directive('target update', clause(direction, texts), ifClause(site))];
  // GCC 12 takes no component in `target update`, and flang 22 gets their sections wrong.
  const isStorage = (item: Item): boolean => (file.isFortran && item.names.length > 1) || isSwapped(item, file);
  const actionFor = (item: Item): string =>
    direction === 'from' && liesAmongDescriptors(item, site) ? 'fetch' : `update_${direction}`;
  const updateOf = (item: Item): ((text: string) => Line[]) =>
    isStorage(item) ? (text) => storageLines(actionFor(item), text, site, file) : update;
  const isPieced = file.isFortran ? mayHaveGaps : (item: Item): boolean => hasRows(item) || isCutShort(item);
  const textOf = (item: Item): string => (isBarePointer(item) && declaredSection(item)) || item.text;
  const plain = items.filter((item) => !isPieced(item));
  const firsts = plain.filter((item) => plain.find((other) => clash(item, other)) === item && !isStorage(item));
  const others = flatMapped(plain, (item) => (firsts.includes(item) ? NOTHING : updateOf(item)(textOf(item))));
  const pieces = flatMapped(items.filter(isPieced), (item) =>
    file.isFortran
      ? eachPiece(item, updateOf(item))
      : eachRow(item, false, (text, holdsPointers) => (holdsPointers ? [] : update(text))),
  );
  return joined(firsts.length > 0 ? update(...firsts.map(textOf)) : NOTHING, joined(others, pieces));
}

export function updateLines(items: readonly Item[], direction: string, site: Site, file: FilePort): readonly Line[] {
  const optional = items.filter(({ variable }) => mayBeAbsent(variable, site));
  const others = items.filter((item) => !optional.includes(item));
  return joined(
    copyingLines(others, direction, site, file),
    flatMapped(optional, (item) => ifPresent(item, copyingLines([item], direction, site, file), site)),
  );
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
  for (const item of joined(from, to))
    if (isBarePointer(item) && !declaredSection(item)) reportBarePointer(item, site, file);
  const fetches = updateLines(from, 'from', site, file);
  const sends = updateLines(to, 'to', site, file);
  const isDeviceFirst =
    site.directive.clauses.find(({ name }) => name === 'self' || name === 'device')!.name === 'device';
  file.rewrite(site, isDeviceFirst ? joined(sends, fetches) : joined(fetches, sends), 'update');
}
