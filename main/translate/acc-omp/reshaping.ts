// Components that may change shape while their owner stays on the device.
import { flatMapped, NOTHING } from '../loops/lists';
import type { Line } from '../openmp/directive';
import { wordSet } from '../syntax/spans';
import { hasPath, type Item, readItems } from './items';
import type { Mapping } from './mappings';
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
