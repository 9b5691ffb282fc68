import { accessesOf } from '../loops/model';
import { type Clause, clause, directive } from '../openmp/directive';
import { assertStructured, END_TARGET_DATA } from './data';
import { type Item, readItems } from './items';
import { withMembersAliased } from './member-aliases';
import { Blocked } from './notes';
import { clauseOf, itemsOf } from './parse';
import type { FilePort, Site } from './site';

function isPointer({ leaf, name }: Item, site: Site, file: FilePort): boolean {
  const isIndexed = (): boolean =>
    accessesOf(site.steps).some((access) => access.name === name && access.subscripts.length > 0);
  return !file.isFortran && (!leaf || leaf.shape === 'pointer' || (leaf.shape === 'unknown' && isIndexed()));
}

function presenceOf(item: Item, site: Site, file: FilePort): string {
  if (file.isFortran) return `pw_is_present(${item.base})`;
  return `pw_is_present(${isPointer(item, site, file) ? '' : '&'}${item.base}, 1)`;
}

/** Where an `if` clause fails, flang 22 skips the region's statements. Choosing the host as the device does not. */
function guardOf(tests: readonly string[], site: Site, file: FilePort): Clause | undefined {
  if (tests.length === 0) return undefined;
  const test = tests.length === 1 ? tests[0] : `(${tests[0]}) ${file.isFortran ? '.and.' : '&&'} ${tests[1]}`;
  const guard = file.isFortran ? clause('device', [`pw_device_if(${test})`]) : clause('if', [test]);
  file.addRoutines(guard.items[0], site.start);
  return guard;
}

/** Returns what writes the construct's end, once its inside is done. */
export function translateHostData(site: Site, file: FilePort): () => void {
  const listed = readItems(site, file, 'use_device');
  if (listed.length === 0) throw new Blocked('`host_data` names no data.', 'acc-malformed');
  assertStructured(site);
  const { items, ...frame } = withMembersAliased(listed, site, file);
  const condition = itemsOf(site.directive, 'if').slice(0, 1);
  // Compilers differ in what they give for absent data, so each such item gets a test and a region of its own.
  const mayBeAbsent = !!clauseOf(site.directive, 'if_present');
  const opening = (mayBeAbsent ? items.map((item) => [item]) : [items]).map((group) => {
    const bases = (pointers: boolean): string[] =>
      group.filter((item) => isPointer(item, site, file) === pointers).map(({ base }) => base);
    const tests = mayBeAbsent ? [...condition, presenceOf(group[0], site, file)] : condition;
    return directive(
      'target data',
      clause('use_device_ptr', bases(true)),
      clause('use_device_addr', bases(false)),
      guardOf(tests, site, file),
    );
  });
  file.rewrite(site, [...frame.opening, ...opening], 'host-data');
  const closing = file.isFortran ? opening.flatMap(() => END_TARGET_DATA) : [];
  return () => file.close(site, [...closing, ...frame.closing], 'host-data');
}
