import { joined, named, NOTHING, putNamed } from '../loops/lists';
import { type Access, accessesOf, isScalar } from '../loops/model';
import { type Clause, clause, mapClauses, type MapItem } from '../openmp/directive';
import { lookUps } from './look-ups';
import type { Mapping } from './mappings';
import { clauseOf } from './parse';
import { isPrivateInPart, type Part, resultsOf } from './partition';
import { mayBeAbsent } from './presence';
import type { Region } from './region';

/** The test for running on the device, which `if` and `self` make up. */
function conditionOf({ site, file: { isFortran } }: Region): string | undefined {
  const condition = clauseOf(site.directive, 'if')?.items[0];
  const onHost = clauseOf(site.directive, 'self');
  const leaves = onHost && (isFortran ? `.not. (${onHost.items[0] ?? '.true.'})` : `!(${onHost.items[0] ?? '1'})`);
  return condition && leaves ? `(${condition}) ${isFortran ? '.and.' : '&&'} ${leaves}` : (condition ?? leaves);
}

/**
 * The clauses of one part's `target` directive. With `isDirect` they hold the construct's mappings, which otherwise
 * stand on a data region round the parts.
 */
export function targetClauses(
  part: Part,
  region: Region,
  mappings: readonly Mapping[],
  isDirect: boolean,
  isAlone: boolean,
): readonly Clause[] {
  const isPrivate = (name: string): boolean => isPrivateInPart(part, name);
  const own = isDirect ? mappings.filter(({ item }) => !isPrivate(item.name)) : NOTHING;
  const accesses = accessesOf(part.steps);
  const scalars: (MapItem & { name: string })[] = [];
  const add = (access: Access, type: MapItem['type']): void => {
    const { name, variable } = access;
    const isLookedUp = mayBeAbsent(variable, region.site) && region.isOnDevice(access);
    const isMapped = isLookedUp || variable?.storage === 'member' || own.some(({ item }) => item.path === name);
    if (!isMapped && !isPrivate(name) && !named(region.devicePointers, name))
      putNamed(scalars, { type, text: region.spell(name), name });
  };
  accesses.forEach((access) => {
    if ((access.variable?.offset ?? -1) < region.site.start && isScalar(access) && region.isOnDevice(access))
      add(access, 'to');
  });
  resultsOf(part, region, isAlone).forEach((access) => add(access, 'tofrom'));

  const pointers = region.devicePointers.filter(({ name }) => !isPrivate(name) && named(accesses, name));
  const condition = conditionOf(region);
  // GCC 12 crashes where the owners of two members follow them.
  const maps = mapClauses(joined(joined<MapItem>(lookUps(part, region, mappings, own), own), scalars));
  if (pointers.length === 0 && !condition) return maps;
  return [
    ...maps,
    clause(
      region.file.isFortran ? 'has_device_addr' : 'is_device_ptr',
      pointers.map(({ base }) => base),
    ),
    clause('if', condition ? [condition] : [], 'target'),
  ];
}
