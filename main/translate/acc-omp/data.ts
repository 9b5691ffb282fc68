import { jumpOutOf } from '../loops/flow';
import { accessesOf } from '../loops/model';
import { clause, directive, type Line, mapClauses } from '../openmp/directive';
import { isBarePointer, type Item, readItems } from './items';
import {
  DATA_CLAUSES,
  declaredSection,
  enteredItems,
  enterLines,
  exitLines,
  ifClause,
  isRowwise,
  type Mapping,
  mappingsOf,
} from './mappings';
import { Blocked } from './notes';
import { clauseOf, itemsOf } from './parse';
import { eachPiece, eachRow, hasRows, mayHaveGaps } from './sections';
import { type FilePort, type Site, sitesAbove } from './site';

/** A statement that runs only if the directive's `if` clause holds. */
export function conditional(site: Site, statement: string): string {
  const [condition] = itemsOf(site.directive, 'if');
  return condition ? `if (${condition}) ${statement}` : statement;
}

/** Fortran has no routine for this, but mapping a component that is present attaches it. */
function attachLines(site: Site, kind: 'attach' | 'detach', file: FilePort): Line[] {
  const items = itemsOf(site.directive, kind);
  if (items.length === 0) return [];
  if (file.isFortran) {
    const [name, type] = kind === 'attach' ? ['target enter data', 'alloc'] : ['target exit data', 'release'];
    return [directive(name, clause('map', items, type), ifClause(site))];
  }
  file.routines.push({ name: `pw_${kind}`, offset: site.start });
  return items.map((item) => conditional(site, `pw_${kind}((void **)&${item});`));
}

export interface DataRegion {
  opening: Line[];
  closing: Line[];
}

/** The lines that hold data on the device for the length of a construct. */
export function dataRegion(site: Site, mappings: readonly Mapping[], file: FilePort): DataRegion {
  const condition = ifClause(site);
  const isRepeated = (mapping: Mapping, index: number): boolean =>
    mappings.findIndex(({ item }) => item.path === mapping.item.path) < index;
  const apart = mappings.filter((mapping, index) => isRowwise(mapping, file) || isRepeated(mapping, index));
  const together = mappings.filter((mapping) => !apart.includes(mapping));
  const attached = itemsOf(site.directive, 'attach');
  const opening = enterLines(apart, condition, file);
  const closing = exitLines(apart, condition, file);
  if (together.length > 0) {
    opening.push(directive('target data', ...mapClauses(together), condition));
    if (file.isFortran) closing.unshift(directive('end target data'));
  }
  if (attached.length > 0) throw new Blocked('OpenMP attaches a pointer only where it maps a section of it.');
  return apart.length > 0 && !file.isFortran
    ? { opening: ['{', ...opening], closing: [...closing, '}'] }
    : { opening, closing };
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
    [...enterLines(mappingsOf(site, file), ifClause(site), file), ...attachLines(site, 'attach', file)],
    'data',
  );
}

/** OpenACC counts regions apart from `enter data`, so `exit data` never takes away what a region holds. */
function mayRelease({ item }: Mapping, site: Site, file: FilePort): boolean {
  const holder = sitesAbove(site).find((one) =>
    readItems(one, file, DATA_CLAUSES).some(({ path }) => path === item.path),
  );
  if (!holder) return true;
  if (clauseOf(site.directive, 'finalize'))
    throw new Blocked(`\`finalize\` would take \`${item.base}\` away from the data region that holds it.`);
  const isAssertedOnly = readItems(holder, file, /^present$/).some(({ path }) => path === item.path);
  if (isAssertedOnly || enteredItems(site, file).some(({ path }) => path === item.path)) return true;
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

function updateLines(items: readonly Item[], direction: string, site: Site, file: FilePort): Line[] {
  const update = (...texts: string[]): Line[] => [directive('target update', clause(direction, texts), ifClause(site))];
  const isPieced = (item: Item): boolean => (file.isFortran ? mayHaveGaps(item) : hasRows(item));
  const plain = items.filter((item) => !isPieced(item));
  const isRepeated = (item: Item, index: number): boolean => plain.findIndex(({ path }) => path === item.path) < index;
  const texts = (repeated: boolean): string[] =>
    plain
      .filter((item, index) => isRepeated(item, index) === repeated)
      .map((item) => (isBarePointer(item) && declaredSection(item)) || item.text);
  return [
    ...(plain.length > 0 ? update(...texts(false)) : []),
    ...texts(true).flatMap((text) => update(text)),
    ...items
      .filter(isPieced)
      .flatMap((item) =>
        file.isFortran
          ? eachPiece(item, update)
          : eachRow(item, false, (text, holdsPointers) => (holdsPointers ? [] : update(text))),
      ),
  ];
}

export function translateExitData(site: Site, file: FilePort): void {
  const mappings = mappingsOf(site, file).filter((mapping) => mayRelease(mapping, site, file));
  const finalizes = clauseOf(site.directive, 'finalize') !== undefined;
  // No one map both copies back and ignores the count, or copies back less than it releases.
  const copiedFirst = mappings.filter(
    ({ type, item }) => type.endsWith('from') && (finalizes || (file.isFortran && mayHaveGaps(item))),
  );
  const released = mappings.map((mapping): Mapping =>
    finalizes
      ? { ...mapping, type: 'delete' }
      : copiedFirst.includes(mapping)
        ? { ...mapping, type: 'release' }
        : mapping,
  );
  const updates = updateLines(
    copiedFirst.map(({ item }) => item),
    'from',
    site,
    file,
  );
  file.rewrite(
    site,
    [...attachLines(site, 'detach', file), ...updates, ...exitLines(released, ifClause(site), file)],
    'data',
  );
}

export function translateUpdate(site: Site, file: FilePort): void {
  const [from, to] = [readItems(site, file, /^self$/), readItems(site, file, /^device$/)];
  if (from.length + to.length === 0) throw new Blocked('`update` names no data.', 'acc-malformed');
  for (const item of [...from, ...to]) {
    if (isBarePointer(item) && !declaredSection(item))
      file.notes.add('acc-bare-pointer', site.start, `\`${item.text}\` is a pointer, and its clause gives no section.`);
    if (
      !file.isFortran &&
      !hasRows(item) &&
      item.subscripts
        .slice(1)
        .some(({ range }, depth) => item.subscripts[depth].range && (!range || !/^0?$/.test(range[0])))
    ) {
      throw new Blocked(`\`${item.text}\` is not contiguous.`);
    }
  }
  const lines = [updateLines(from, 'from', site, file), updateLines(to, 'to', site, file)];
  const isDeviceFirst =
    site.directive.clauses.find(({ name }) => name === 'self' || name === 'device')!.name === 'device';
  file.rewrite(site, (isDeviceFirst ? lines.reverse() : lines).flat(), 'update');
}

export function translateHostData(site: Site, file: FilePort): () => void {
  const items = readItems(site, file, /^use_device$/);
  if (items.length === 0) throw new Blocked('`host_data` names no data.', 'acc-malformed');
  const member = items.find(({ names }) => names.length > 1);
  if (member) throw new Blocked(`OpenMP cannot give the device address of a member, \`${member.text}\`.`);
  assertStructured(site);
  const used = new Set(
    site.steps.length > 0
      ? accessesOf(site.steps)
          .filter(({ subscripts }) => subscripts.length > 0)
          .map(({ name }) => name)
      : [],
  );
  const isPointer = ({ leaf, name }: Item): boolean =>
    !file.isFortran && (!leaf || leaf.shape === 'pointer' || (leaf.shape === 'unknown' && used.has(name)));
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
  return () => file.close(site, file.isFortran ? [directive('end target data')] : [], 'host-data');
}
