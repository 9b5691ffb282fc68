// Components that may change shape while their owner stays on the device.
import { flatMapped, NOTHING } from '../loops/lists';
import { clause, directive, type Line } from '../openmp/directive';
import { spelling, splitAt, wordSet } from '../syntax/spans';
import { hasPath, type Item, readItems } from './items';
import type { Mapping } from './mappings';
import { clauseOf } from './parse';
import { ifPresent } from './presence';
import { type FilePort, type Site, stepsRound } from './site';
import { isAttached, renewBoundsLines } from './storage';

const BRINGS_DATA = wordSet('copy copyin copyout create');

/** Whether the component cannot have been mapped since its own procedure put the owner on the device. */
function followsOwner({ name, path }: Item, site: Site, file: FilePort): boolean {
  const brings = (one: Site, wanted: string): boolean => hasPath(readItems(one, file, BRINGS_DATA), wanted);
  const sites = file.sitesIn(site.procedure).filter(({ start }) => start <= site.start);
  const first = sites.find((one) => brings(one, name));
  if (!first || sites.some((one) => one !== site && brings(one, path))) return false;
  const isInLoop = stepsRound(site).some(({ kind }) => kind === 'loop' || kind === 'repeat');
  return first === site || !(isInLoop || /\bcall\b/i.test(file.text.slice(first.start, site.start)));
}

export function newBoundsLines(mappings: readonly Mapping[], site: Site, file: FilePort): readonly Line[] {
  if (!file.isFortran) return NOTHING;
  return flatMapped(mappings, ({ item, clause }) => {
    const isNew = BRINGS_DATA.has(clause) && isAttached(item) && item.leaf!.shape === 'array';
    if (!isNew || !file.facts.reshapedNames.has(item.names.at(-1)!) || followsOwner(item, site, file)) return NOTHING;
    return ifPresent(item, renewBoundsLines(item, site, file), site);
  });
}

/** Whether nothing is copied from the device between an `exit data` and the end of a component's owner or its next map. */
function isSettledSoon({ name, path }: Item, site: Site, file: FilePort): boolean {
  const names = (one: Site, clauses: ReadonlySet<string> | string, wanted: string): boolean =>
    hasPath(readItems(one, file, clauses), wanted);
  for (const one of file.sitesIn(site.procedure).filter(({ start }) => start >= site.start)) {
    const kind = one.directive.name;
    if (names(one, 'delete', name) || (one === site && names(one, 'copyout', name))) return true;
    if (kind === 'enter data' && names(one, BRINGS_DATA, path)) return true;
    if (one !== site && (!/^(?:enter|exit)/.test(kind) || clauseOf(one.directive, 'copyout'))) return false;
  }
  return false;
}

/**
 * At each copy from an owner, LLVM 22 gives the host's components the descriptors with which they were last mapped. So a
 * component that is released and then deallocated is mapped once more, empty.
 */
export function followDeallocations(mappings: readonly Mapping[], site: Site, file: FilePort): void {
  if (!file.isFortran) return;
  const items = mappings.map(({ item }) => item).filter((item) => isAttached(item) && !isSettledSoon(item, site, file));
  if (items.length === 0) return;
  for (const step of site.procedure?.body.descendants ?? NOTHING) {
    if (step.start < site.start || step.kind !== 'plain' || step.accesses[0]?.name !== 'deallocate') continue;
    const { tokens, at } = step.accesses[0];
    const listed = splitAt(',', tokens, tokens.inside(at + 1)).map(spelling);
    const gone = items.map(({ base }) => base).filter((base) => listed.includes(file.fold(base).replaceAll(' ', '')));
    if (gone.length === 0) continue;
    const lines = [directive('target data', clause('map', gone, 'alloc')), directive('end target data')];
    file.writer.after(step.end, lines, file.styleAt(site, step.start), 'data');
  }
}
