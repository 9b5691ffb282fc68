import { jumpOutOf } from '../loops/flow';
import { flatMapped, joined, NOTHING } from '../loops/lists';
import { clause, directive, type Line, mapClauses } from '../openmp/directive';
import { attachLines } from './attach';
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
  const { pinned, ...frame } = file.isFortran ? pinSwapped(apart, site, file) : { pinned: apart, ...BRACES };
  return {
    opening: [...frame.opening, ...enterLines(pinned, site, file), ...opening],
    closing: [...closing, ...exitLines(pinned, site, file), ...frame.closing],
  };
}

export function assertAttachesNothing({ directive: acc }: Site): void {
  if (clauseOf(acc, 'attach')) throw new Blocked('OpenMP attaches a pointer only where it maps a section of it.');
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
  assertAttachesNothing(site);
  const { opening, closing } = dataRegion(site, isIdle ? [] : mappings, file);
  file.rewrite(site, joined(newBoundsLines(mappings, site, file), opening), 'data');
  return () => file.close(site, closing, 'data');
}

export function translateEnterData(site: Site, file: FilePort): void {
  const mappings = mappingsOf(site, file);
  const lines = joined(newBoundsLines(mappings, site, file), enterLines(mappings, site, file));
  file.rewrite(site, joined(lines, attachLines(site, 'attach', file)), 'data');
}
