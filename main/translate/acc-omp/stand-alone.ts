// Maps as `enter data` and `exit data`, for those directives and for what a region's own directive cannot hold.
import { flatMapped, joined, NOTHING } from '../loops/lists';
import { isPartOf } from '../loops/model';
import type { Line, MapItem } from '../openmp/directive';
import { ENTER, EXIT, mapLine, sharedLines } from './map-lines';
import { type Mapping, retyped } from './mappings';
import { ifPresent, mayBeAbsent } from './presence';
import { eachRow, hasRows } from './sections';
import { conditional, type FilePort, type Site } from './site';
import { leavesPointerMapped, movesAsStorage, storageLines } from './storage';

const isStorage = ({ item, clause }: Mapping, site: Site, file: FilePort): boolean =>
  movesAsStorage(item, site, file) && clause !== 'private';
const isRowwise = ({ item }: Mapping, file: FilePort): boolean => !file.isFortran && hasRows(item);

/** Of an owner and its component in one directive, flang 22 maps only the component. GCC 12 fails on an array of owners, or a reference. */
const owns = ({ item }: Mapping, { item: other }: Mapping, file: FilePort): boolean =>
  isPartOf(other.path, item.path) &&
  (file.isFortran || !!item.variable?.refers || other.base.startsWith(`${item.base}[`));

/** What cannot share a directive with the rest: rows, storage, optional arguments, owners, an array's further sections. */
export function standingApart(mappings: readonly Mapping[], site: Site, file: FilePort): Mapping[] {
  return mappings.filter(
    (mapping, at) =>
      isRowwise(mapping, file) ||
      isStorage(mapping, site, file) ||
      mayBeAbsent(mapping.item.variable, site) ||
      mappings.some(
        (other, position) => (position < at && other.item.path === mapping.item.path) || owns(mapping, other, file),
      ),
  );
}

export function attachment(kind: 'attach' | 'detach', pointer: string, site: Site, file: FilePort): Line {
  file.routines.push({ name: `pw_${kind}`, offset: site.start });
  return conditional(site, `pw_${kind}((void **)&${pointer});`);
}

const byDepth = (one: Mapping, other: Mapping): number => one.item.names.length - other.item.names.length;

/** As few directives as can hold the maps. Owners are entered ahead of the rest, and left after it. */
function standAlone(name: string, mappings: readonly Mapping[], site: Site, file: FilePort): readonly Line[] {
  const isExit = name === EXIT;
  const lineFor = (items: readonly MapItem[]): Line => mapLine(name, items, site);
  const shared: Mapping[] = [];
  let owners: readonly Line[] = NOTHING;
  const rows = flatMapped(file.isFortran ? mappings.toSorted(byDepth) : mappings, (mapping) => {
    const isPlain = isStorage(mapping, site, file) || (!isExit && leavesPointerMapped(mapping.item, site, file));
    if (isPlain || mappings.some((other) => owns(mapping, other, file))) {
      const lines = isPlain
        ? storageLines(mapping.type, mapping.text, site, file, mapping.bytes)
        : [lineFor([mapping])];
      const tested = ifPresent(mapping.item, lines, site);
      owners = isExit ? joined(tested, owners) : joined(owners, tested);
      return NOTHING;
    }
    if (mayBeAbsent(mapping.item.variable, site)) return ifPresent(mapping.item, [lineFor([mapping])], site);
    if (isRowwise(mapping, file)) {
      return eachRow(mapping.item, isExit, (text, holdsPointers, pointer) => {
        const line = lineFor([{ type: !holdsPointers ? mapping.type : isExit ? 'release' : 'alloc', text }]);
        // GCC 12 attaches only members by itself.
        return pointer && !isExit ? [line, attachment('attach', pointer, site, file)] : [line];
      });
    }
    shared.push(mapping);
    return NOTHING;
  });
  const lines = joined(sharedLines(name, shared, site, file), rows);
  return isExit ? joined(lines, owners) : joined(owners, lines);
}

function firstHalf(mapping: Mapping): Mapping {
  const { type } = mapping;
  return retyped(mapping, type.startsWith('always, to') ? 'always, to' : type.startsWith('to') ? 'to' : 'alloc');
}

function secondHalf(mapping: Mapping): Mapping {
  const { type } = mapping;
  if (!type.endsWith('from')) return retyped(mapping, type === 'delete' ? type : 'release');
  return retyped(mapping, type.startsWith('always') ? 'always, from' : 'from');
}

/** The first half of each map, as `enter data`. */
export function enterLines(mappings: readonly Mapping[], site: Site, file: FilePort): readonly Line[] {
  return standAlone(ENTER, mappings.map(firstHalf), site, file);
}

/** The second half of each map, as `exit data`. */
export function exitLines(mappings: readonly Mapping[], site: Site, file: FilePort): readonly Line[] {
  return standAlone(EXIT, mappings.map(secondHalf), site, file);
}
