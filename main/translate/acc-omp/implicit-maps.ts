import { extentOf } from '../loops/extents';
import { type Access, accessesOf, groupBy, isScalar, writes } from '../loops/model';
import { type MapItem, ownersOf } from '../openmp/directive';
import { type Item, readItem } from './items';
import { declaredSection, enteredItems, type Mapping, visibleItems } from './mappings';
import { itemsOf } from './parse';
import type { Part } from './partition';
import type { Region } from './region';
import { sitesAbove } from './site';

/** The accesses to each variable that the construct uses but does not declare. */
function outerData(accesses: readonly Access[], region: Region): Map<string, Access[]> {
  const isOuter = ({ variable, mode }: Access): boolean =>
    mode !== 'call' && (!variable || variable.offset < region.site.start);
  return groupBy(accesses.filter(isOuter), ({ name }) => name);
}

export function devicePointers(region: Region): Item[] {
  return visibleItems(region.site, region.file, /^deviceptr$/);
}

/**
 * Maps for data that no clause names. OpenACC compilers work out the section that a C pointer leads to, and OpenMP
 * compilers do not. With `isSplit`, arrays are mapped too, so that they stay on the device between the parts.
 */
export function inferredMappings(region: Region, isSplit: boolean, spell: (name: string) => string): Mapping[] {
  const { site, file } = region;
  if ([site, ...sitesAbove(site)].some(({ directive }) => itemsOf(directive, 'default').length > 0)) return [];
  const named = [
    ...region.visible.filter(
      (item) =>
        item.subscripts.length > 0 ||
        item.leaf?.shape !== 'pointer' ||
        !site.directive.clauses.some(({ name, items }) => name !== 'present' && items.includes(item.text)),
    ),
    ...enteredItems(site, file),
    ...devicePointers(region),
    ...region.own.values(),
    ...region.loopPrivates.map(({ item }) => item),
  ];
  const mappings: Mapping[] = [];
  for (const [name, accesses] of outerData(region.accesses, region)) {
    const { variable } = accesses[0];
    if (!variable || named.some((item) => item.name === name) || variable.storage === 'member') continue;
    const isHandedOn = accesses.some(({ whole, opaque }) => opaque || (whole && !file.isFortran));
    const type = accesses.some(writes) || (isHandedOn && !variable.constant) ? 'tofrom' : 'to';
    let text: string | undefined;
    if (variable.shape === 'pointer' && accesses.some((access) => !isScalar(access))) {
      const isFlat = variable.indirections + Math.min(1, variable.bounds.length) === 1;
      const extent =
        isFlat && !accesses.some((access) => isScalar(access) && writes(access))
          ? extentOf(accesses, site.steps)
          : undefined;
      text = extent
        ? name + extent
        : isFlat && /^[\w\s+*-]+$/.test(variable.bounds[0] ?? '')
          ? declaredSection({ leaf: variable, text: name })
          : undefined;
      if (!text && !file.facts.mapsDataOutside(file.text, region.procedure.body))
        file.notes.add(
          'acc-unknown-extent',
          site.start,
          `No data clause names \`${name}\`, and its extent cannot be worked out.`,
        );
    } else if (variable.type === 'vector' && accesses.some(({ subscripts }) => subscripts.length > 0)) {
      file.notes.add(
        'acc-unknown-extent',
        site.start,
        `No data clause puts the elements of the vector \`${name}\` on the device.`,
      );
    } else if (
      isSplit &&
      variable.shape === 'array' &&
      !variable.constant &&
      !variable.bounds.at(-1)?.endsWith('*') &&
      (variable.storage === 'local' || !file.facts.enteredNames.has(name.toLowerCase()))
    ) {
      text = spell(name);
    }
    if (text) mappings.push({ type, text, item: readItem(text, site, file), clause: 'copy' });
  }
  return mappings;
}

/** Maps that let a target region find data which is on the device already. `mapped` is what its own directive maps. */
export function lookUps(part: Part, region: Region, around: readonly Item[], mapped: readonly Mapping[]): MapItem[] {
  const { site, file } = region;
  const known = [...around, ...region.visible, ...enteredItems(site, file).reverse()];
  const items: MapItem[] = [];
  const add = (text: string, type: MapItem['type']): void => {
    if (![...mapped, ...items].some((one) => one.text.replace(/\[0?:1\]$/, '') === text.replace(/\[:1\]$/, '')))
      items.push({ type, text });
  };
  for (const [name, accesses] of outerData(accessesOf(part.steps), region)) {
    for (const [path, [{ leaf, member }]] of groupBy(accesses, (access) => access.path)) {
      const section = known.find((item) => item.path === path && item.subscripts[0]?.range);
      if (!section) continue;
      const isOwn = mapped.some(({ item }) => item.path === path);
      if (file.isFortran) {
        if (!isOwn && leaf?.bounds.at(-1)?.endsWith('*')) add(section.text, 'tofrom');
        continue;
      }
      // A pointer is looked up at its first element, which a section that starts further on does not hold.
      const first = section.subscripts[0].range![0].replace(/^0$/, '');
      const isOwnerMapped = known.some((item) => item.path === name && !mapped.some((one) => one.item === item));
      const needsOwner = member !== undefined && !isOwnerMapped && leaf?.shape !== 'array';
      const isChanged = accesses.some((access) => writes(access) && access.leaf?.shape !== 'pointer');
      if (needsOwner) for (const owner of ownersOf(section.base)) add(owner, isChanged ? 'tofrom' : 'to');
      if (!isOwn && (needsOwner || (first && leaf?.shape === 'pointer'))) add(`${section.base}[${first}:0]`, 'alloc');
    }
  }
  return items;
}
