import { jumpOutOf, jumpsOutOf } from '../loops/flow';
import { flatMapped, joined, NOTHING } from '../loops/lists';
import type { Step } from '../loops/model';
import { clause, directive, type Line, mapClauses } from '../openmp/directive';
import { attachLines } from './attach';
import { hasNoRoom, mayNeedData, writeAheadOf } from './exits';
import { type Mapping, mappingsOf, regionMappings } from './mappings';
import { Blocked } from './notes';
import { clauseOf, itemsOf } from './parse';
import { presenceOf, takesIfClause } from './presence';
import { newBoundsLines } from './reshaping';
import { hasRows } from './sections';
import { type FilePort, ifClause, type Site } from './site';
import { enterLines, exitLines, standingApart } from './stand-alone';
import { intrinsicsBlock, isSwapped, movesAsStorage } from './storage';

export interface DataRegion {
  opening: readonly Line[];
  closing: readonly Line[];
}

const NO_REGION: DataRegion = { opening: NOTHING, closing: NOTHING };
const BRACES: DataRegion = { opening: ['{'], closing: ['}'] };
export const END_TARGET_DATA = [directive('end target data')];

/** A region ends its hold on the storage that it started with, whatever its names lead to by then. */
function pinSwapped(mappings: readonly Mapping[], site: Site, file: FilePort): DataRegion & { pinned: Mapping[] } {
  const names: string[] = [];
  const pinned = mappings.map((mapping) => {
    if (!isSwapped(mapping.item, file) || !movesAsStorage(mapping.item, site, file)) return mapping;
    const [address, size] = ['address', 'size'].map((part) => `pw_${part}${names.length + 1}`);
    names.push(`${address} => loc(${mapping.text}), ${size} => sizeof(${mapping.text})`);
    return { ...mapping, bytes: `${address}, ${size}` };
  });
  if (names.length === 0) return { pinned, ...NO_REGION };
  const [opening, closing] = intrinsicsBlock(site);
  return { pinned, opening: [...opening, `associate (${names.join(', ')})`], closing: ['end associate', ...closing] };
}

/** Each of `nested` has a data region of its own, round that of the rest. */
function regionsFor(together: readonly Mapping[], nested: readonly Mapping[], site: Site, file: FilePort): DataRegion {
  const [condition] = itemsOf(site.directive, 'if');
  const opening = nested.map((mapping) => {
    const test = file.isFortran && presenceOf(mapping.item) + (condition ? ` .and. (${condition})` : '');
    return directive('target data', ...mapClauses([mapping]), test ? clause('if', [test]) : ifClause(site));
  });
  if (together.length > 0) opening.push(directive('target data', ...mapClauses(together), ifClause(site)));
  return { opening, closing: file.isFortran ? flatMapped(opening, () => END_TARGET_DATA) : NOTHING };
}

/** Holds data by `enter data` and `exit data`. `exits` are the lines that let go of it. */
function heldApart(mappings: readonly Mapping[], site: Site, file: FilePort): DataRegion & { exits: readonly Line[] } {
  const { pinned, ...frame } = file.isFortran ? pinSwapped(mappings, site, file) : { pinned: mappings, ...BRACES };
  const opening = [...frame.opening, ...enterLines(pinned, site, file)];
  const exits = exitLines(pinned, site, file);
  return { opening, closing: [...exits, ...frame.closing], exits };
}

/** The lines that hold data on the device for the length of a construct. */
export function dataRegion(site: Site, mappings: readonly Mapping[], file: FilePort): DataRegion {
  if (mappings.length === 0) return NO_REGION;
  const alone = standingApart(mappings, site, file);
  if (alone.length === 0) return regionsFor(mappings, NOTHING, site, file);
  const mayNest = ({ item }: Mapping): boolean =>
    file.isFortran
      ? takesIfClause(item, site) && !movesAsStorage(item, site, file)
      : !hasRows(item) && !mappings.some((one) => one.item !== item && one.item.path === item.path);
  const nested = alone.filter(mayNest);
  const apart = alone.filter((mapping) => !nested.includes(mapping));
  const together = mappings.filter((mapping) => !alone.includes(mapping));
  const { opening, closing } = regionsFor(together, nested, site, file);
  if (apart.length === 0) return { opening, closing };
  const held = heldApart(apart, site, file);
  return { opening: [...held.opening, ...opening], closing: [...closing, ...held.closing] };
}

export function assertAttachesNothing({ directive: acc }: Site): void {
  if (clauseOf(acc, 'attach')) throw new Blocked('OpenMP attaches a pointer only where it maps a section of it.');
}

export function assertStructured(site: Site): void {
  if (jumpOutOf(site.steps))
    throw new Blocked(`A jump leaves this \`${site.directive.name}\` construct, which OpenMP does not allow.`);
}

/** No jump may leave `target data`. So the data is entered, and released on each way out. */
function translateDataWithJumps(
  mappings: readonly Mapping[],
  jumps: readonly Step[],
  site: Site,
  file: FilePort,
): () => void {
  const names = mappings.map(({ item }) => item.name);
  const isHard = (jump: Step): boolean =>
    file.isFortran ? hasNoRoom(jump) : mayNeedData(jump, names) || file.text.startsWith('throw', jump.start);
  if (site.style.inMacro || jumps.some(isHard))
    throw new Blocked('A jump leaves this `data` construct, and its data cannot be released ahead of that.');
  const { opening, closing, exits } = heldApart(mappings, site, file);
  file.rewrite(site, joined(newBoundsLines(mappings, site, file), opening), 'data');
  return () => {
    for (const jump of jumps) writeAheadOf(jump, exits, file.styleAt(site, jump.start), file, 'data');
    file.close(site, closing, 'data');
  };
}

/** Returns what writes the construct's end, once its inside is done. */
export function translateData(site: Site, file: FilePort): () => void {
  const mappings = regionMappings(site, file);
  assertAttachesNothing(site);
  const jumps = jumpsOutOf(site.steps);
  // What is only asserted to be present needs no hold.
  const held = jumps.length > 0 ? mappings.filter((mapping) => mapping.clause !== 'present') : mappings;
  if (jumps.length > 0 && held.length > 0) return translateDataWithJumps(held, jumps, site, file);
  const { opening, closing } = dataRegion(site, held, file);
  file.rewrite(site, joined(newBoundsLines(mappings, site, file), opening), 'data');
  return () => file.close(site, closing, 'data');
}

export function translateEnterData(site: Site, file: FilePort): void {
  const mappings = mappingsOf(site, file);
  const lines = joined(newBoundsLines(mappings, site, file), enterLines(mappings, site, file));
  file.rewrite(site, joined(lines, attachLines(site, 'attach', file)), 'data');
}
