// `exit data`, where OpenMP's one reference count differs from OpenACC's.
import { flatMapped, joined, NOTHING } from '../loops/lists';
import type { Line } from '../openmp/directive';
import { wordSet } from '../syntax/spans';
import { attachLines, fortranAttachLines } from './attach';
import { hasPath, type Item, readItems } from './items';
import { DATA_CLAUSES, enteredItems, type Mapping, mappingsOf, retyped } from './mappings';
import { Blocked } from './notes';
import { clauseOf } from './parse';
import { followDeallocations } from './reshaping';
import { mayHaveGaps } from './sections';
import { type FilePort, outwardFrom, type Site } from './site';
import { exitLines } from './stand-alone';
import { ifMapped, isAttached, storageLines } from './storage';
import { updateLines } from './update';

const ENTERS = wordSet('copyin create attach');
const RELEASES = wordSet('copyout delete detach');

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

/** The components that are still on the device when their owner is released, as far as its procedure shows. */
function componentsLeft({ item, type }: Mapping, site: Site, file: FilePort): readonly Item[] {
  if (!file.isFortran || item.names.length > 1 || item.variable?.shape !== 'aggregate') return NOTHING;
  const isComponent = (one: Item): boolean =>
    one.name === item.name && isAttached(one) && !one.base.includes('(') && one.names.length === 2;
  const namedBy = (name: string, clauses: ReadonlySet<string>, isLater: boolean): readonly Item[] =>
    flatMapped(file.sitesIn(site.procedure), (one) =>
      one.directive.name === name && one.start > site.start === isLater
        ? readItems(one, file, clauses).filter(isComponent)
        : NOTHING,
    );
  const left = [...namedBy('enter data', ENTERS, false)];
  for (const { path } of namedBy('exit data', RELEASES, false)) {
    const at = left.findIndex((one) => one.path === path);
    if (at >= 0) left.splice(at, 1);
  }
  const later = namedBy('exit data', RELEASES, true);
  // An owner that is not copied back may as well go with the last of them.
  if (!type.endsWith('from')) return left.filter(({ path }) => !hasPath(later, path));
  return joined(
    left,
    later.filter(({ path }, at) => !hasPath(left, path) && !hasPath(later.slice(0, at), path)),
  );
}

/** With flang each mapped component holds its owner. So those that stay let go of it while it is released. */
function releaseLines(mappings: readonly Mapping[], site: Site, file: FilePort): readonly Line[] {
  const components = mappings.map((mapping) => componentsLeft(mapping, site, file));
  const owners = mappings.filter((_, at) => components[at].length > 0);
  if (owners.length === 0) return exitLines(mappings, site, file);
  const each = (isAttach: boolean): readonly Line[] =>
    flatMapped(components.flat(), ({ base }) =>
      ifMapped([base.slice(0, base.indexOf('%')), base], fortranAttachLines(base, isAttach, site, file), site, file),
    );
  const others = mappings.filter((mapping) => !owners.includes(mapping));
  return [...exitLines(others, site, file), ...each(false), ...exitLines(owners, site, file), ...each(true)];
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
  const exits = (finalizes ? exitLines : releaseLines)(released, site, file);
  const lines = joined(attachLines(site, 'detach', file), joined(updates, exits));
  file.rewrite(site, joined(lines, deletions), 'data');
  followDeallocations(mappings, site, file);
}
