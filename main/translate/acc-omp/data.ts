import { jumpOutOf } from '../loops/flow';
import { flatMapped, joined, NOTHING } from '../loops/lists';
import { accessesOf } from '../loops/model';
import { clause, directive, type Line, mapClauses } from '../openmp/directive';
import { hasPath, isBarePointer, type Item, readItems } from './items';
import {
  DATA_CLAUSES,
  declaredSection,
  enteredItems,
  enterLines,
  exitLines,
  ifClause,
  type Mapping,
  mappingsOf,
  reportBarePointer,
  retyped,
  standingApart,
} from './mappings';
import { Blocked } from './notes';
import { clauseOf, itemsOf } from './parse';
import { eachPiece, eachRow, hasRows, mayHaveGaps } from './sections';
import { type FilePort, outwardFrom, type Site } from './site';

/** A statement that runs only if the directive's `if` clause holds. */
export function conditional(site: Site, statement: string): string {
  const [condition] = itemsOf(site.directive, 'if');
  return condition ? `if (${condition}) ${statement}` : statement;
}

/** Fortran has no routine for this, but mapping a component that is present attaches it. */
function attachLines(site: Site, kind: 'attach' | 'detach', file: FilePort): readonly Line[] {
  const items = itemsOf(site.directive, kind);
  if (items.length === 0) return NOTHING;
  if (file.isFortran) {
    const [name, type] = kind === 'attach' ? ['target enter data', 'alloc'] : ['target exit data', 'release'];
    return [directive(name, clause('map', items, type), ifClause(site))];
  }
  file.routines.push({ name: `pw_${kind}`, offset: site.start });
  return items.map((item) => conditional(site, `pw_${kind}((void **)&${item});`));
}

export interface DataRegion {
  opening: readonly Line[];
  closing: readonly Line[];
}

const NO_REGION: DataRegion = { opening: NOTHING, closing: NOTHING };
const END_TARGET_DATA = [directive('end target data')];

/** The lines that hold data on the device for the length of a construct. */
export function dataRegion(site: Site, mappings: readonly Mapping[], file: FilePort): DataRegion {
  if (clauseOf(site.directive, 'attach'))
    throw new Blocked('OpenMP attaches a pointer only where it maps a section of it.');
  if (mappings.length === 0) return NO_REGION;
  const condition = ifClause(site);
  const apart = standingApart(mappings, file);
  const together = apart.length === 0 ? mappings : mappings.filter((mapping) => !apart.includes(mapping));
  const opening = together.length > 0 ? [directive('target data', ...mapClauses(together), condition)] : NOTHING;
  const closing = together.length > 0 && file.isFortran ? END_TARGET_DATA : NOTHING;
  if (apart.length === 0) return { opening, closing };
  const [open, close] = file.isFortran ? [[], []] : [['{'], ['}']];
  return {
    opening: [...open, ...enterLines(apart, file, condition), ...opening],
    closing: [...closing, ...exitLines(apart, file, condition), ...close],
  };
}

export function assertStructured(site: Site): void {
  if (jumpOutOf(site.steps))
    throw new Blocked(`A jump leaves this \`${site.directive.name}\` construct, which OpenMP does not allow.`);
}

/** Returns what writes the construct's end, once its inside is done. */
export function translateData(site: Site, file: FilePort): () => void {
  const mappings = mappingsOf(site, file);
  // A region that only asserts presence does nothing, so a jump may leave it.
  const isIdle = mappings.every((mapping) => mapping.clause === 'present') && jumpOutOf(site.steps);
  if (!isIdle) assertStructured(site);
  const { opening, closing } = dataRegion(site, isIdle ? [] : mappings, file);
  file.rewrite(site, opening, 'data');
  return () => file.close(site, closing, 'data');
}

export function translateEnterData(site: Site, file: FilePort): void {
  file.rewrite(
    site,
    joined(enterLines(mappingsOf(site, file), file, ifClause(site)), attachLines(site, 'attach', file)),
    'data',
  );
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
  if (items.length === 0) return NOTHING;
  const update = (...texts: string[]): Line[] => [directive('target update', clause(direction, texts), ifClause(site))];
  const isPieced = file.isFortran ? mayHaveGaps : hasRows;
  const textOf = (item: Item): string => (isBarePointer(item) && declaredSection(item)) || item.text;
  const plain = items.filter((item) => !isPieced(item));
  const firsts = plain.filter((item) => plain.find(({ path }) => path === item.path) === item);
  const repeats = flatMapped(plain, (item) => (firsts.includes(item) ? NOTHING : update(textOf(item))));
  const pieces = flatMapped(items.filter(isPieced), (item) =>
    file.isFortran
      ? eachPiece(item, update)
      : eachRow(item, false, (text, holdsPointers) => (holdsPointers ? [] : update(text))),
  );
  return joined(firsts.length > 0 ? update(...firsts.map(textOf)) : NOTHING, joined(repeats, pieces));
}

export function translateExitData(site: Site, file: FilePort): void {
  const mappings = mappingsOf(site, file).filter((mapping) => mayRelease(mapping, site, file));
  const finalizes = clauseOf(site.directive, 'finalize') !== undefined;
  // No one map both copies back and ignores the count, or copies back less than it releases.
  const copiedFirst = mappings.filter(
    ({ type, item }) => type.endsWith('from') && (finalizes || (file.isFortran && mayHaveGaps(item))),
  );
  const released = mappings.map((mapping) =>
    retyped(mapping, finalizes ? 'delete' : copiedFirst.includes(mapping) ? 'release' : mapping.type),
  );
  const updates = updateLines(
    copiedFirst.map(({ item }) => item),
    'from',
    site,
    file,
  );
  const lines = joined(attachLines(site, 'detach', file), joined(updates, exitLines(released, file, ifClause(site))));
  file.rewrite(site, lines, 'data');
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

export function translateHostData(site: Site, file: FilePort): () => void {
  const items = readItems(site, file, 'use_device');
  if (items.length === 0) throw new Blocked('`host_data` names no data.', 'acc-malformed');
  const member = items.find(({ names }) => names.length > 1);
  if (member) throw new Blocked(`OpenMP cannot give the device address of a member, \`${member.text}\`.`);
  assertStructured(site);
  const isIndexed = (name: string): boolean =>
    accessesOf(site.steps).some((access) => access.name === name && access.subscripts.length > 0);
  const isPointer = ({ leaf, name }: Item): boolean =>
    !file.isFortran && (!leaf || leaf.shape === 'pointer' || (leaf.shape === 'unknown' && isIndexed(name)));
  const bases = (pointers: boolean): string[] =>
    items.filter((item) => isPointer(item) === pointers).map(({ base }) => base);
  file.rewrite(
    site,
    [
      directive(
        'target data',
        clause('use_device_ptr', bases(true)),
        clause('use_device_addr', bases(false)),
        ifClause(site),
      ),
    ],
    'host-data',
  );
  return () => file.close(site, file.isFortran ? END_TARGET_DATA : NOTHING, 'host-data');
}
