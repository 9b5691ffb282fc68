import { extentOf } from '../loops/extents';
import { isPureIntrinsic } from '../loops/intrinsics';
import { groupBy, joined, named, NOTHING } from '../loops/lists';
import { type Access, accessesOf, isScalar, nameOf, pathOf, setsScalar, writes } from '../loops/model';
import { type MapItem, ownersOf } from '../openmp/directive';
import { isAssumedSize, type Variable } from '../syntax/variables';
import { hasPath, type Item, readItem } from './items';
import { declaredSection, type Mapping } from './mappings';
import { clauseOf, itemsOf } from './parse';
import type { Part } from './partition';
import type { Region } from './region';
import { outwardFrom } from './site';

/** Whether an access is to a variable that the construct uses but does not declare. */
function isOuter({ variable, mode }: Access, { site }: Region): boolean {
  return mode !== 'call' && (!variable || variable.offset < site.start);
}

/** Whether some clause sees to a variable. A bare pointer in the construct's own data clause still needs its section. */
function isNamed(name: string, region: Region): boolean {
  const needsSection = (item: Item): boolean =>
    item.subscripts.length === 0 &&
    item.leaf?.shape === 'pointer' &&
    region.site.directive.clauses.some((clause) => clause.name !== 'present' && clause.items.includes(item.text));
  return (
    region.visible.some((item) => item.name === name && !needsSection(item)) ||
    !!(named(region.entered, name) ?? named(region.devicePointers, name) ?? named(region.own, name)) ||
    region.loopPrivates.some(({ item }) => item.name === name)
  );
}

/** The section of a C pointer that the construct reaches, or else the one that its declaration gives. */
function pointerSection(variable: Variable, accesses: readonly Access[], { site }: Region): string | undefined {
  const { name, bounds, indirections } = variable;
  if (indirections + Math.min(1, bounds.length) !== 1) return undefined;
  const extent = accesses.some(setsScalar) ? undefined : extentOf(accesses, site.steps);
  if (extent) return name + extent;
  return /^[\w\s+*-]+$/.test(bounds[0] ?? '') ? declaredSection({ leaf: variable, text: name }) : undefined;
}

/** Whether the region only reads data that may lie in read-only memory, which Clang and flang would copy back. */
function mayBeReadOnly(variable: Variable, accesses: readonly Access[], isFortran: boolean): boolean {
  const { shape, storage, constant, refers, target, intent } = variable;
  if (accesses.some(writes)) return false;
  if (!isFortran)
    return (shape === 'array' || shape === 'aggregate') && !!constant && (storage === 'static' || !!refers);
  const mayBeSet = ({ step }: Access): boolean =>
    step.accesses.some(({ mode, name }) => mode === 'call' && !isPureIntrinsic('fortran', name));
  const isArgument = shape === 'array' && storage === 'argument' && !refers && !isAssumedSize(variable);
  return isArgument && (intent === 'in' || !(target || accesses.some(mayBeSet)));
}

/** What to map of a variable that no clause names; undefined if it is left to the compiler. */
function inferredText(accesses: readonly Access[], region: Region, isSplit: boolean): string | undefined {
  const { site, file } = region;
  const { name } = accesses[0];
  const variable = accesses[0].variable!;
  const report = (message: string): undefined => void file.notes.add('acc-unknown-extent', site.start, message);
  if (variable.shape === 'pointer' && !accesses.every(isScalar)) {
    const section = pointerSection(variable, accesses, region);
    if (section || file.facts.mapsDataOutside(file.text, region.procedure.body)) return section;
    return report(`No data clause names \`${name}\`, and its extent cannot be worked out.`);
  }
  if (variable.type === 'vector' && accesses.some(({ subscripts }) => subscripts.length > 0))
    return report(`No data clause puts the elements of the vector \`${name}\` on the device.`);
  if (mayBeReadOnly(variable, accesses, file.isFortran)) return region.spell(name);
  const isHeld =
    isSplit &&
    variable.shape === 'array' &&
    !variable.constant &&
    !isAssumedSize(variable) &&
    (variable.storage === 'local' || !file.facts.enteredNames.has(name.toLowerCase()));
  return isHeld ? region.spell(name) : undefined;
}

/**
 * Maps for data that no clause names. OpenACC compilers work out the section that a C pointer leads to, and OpenMP
 * compilers do not. With `isSplit`, arrays are mapped too, so that they stay on the device between the parts.
 */
export function inferredMappings(region: Region, isSplit: boolean): readonly Mapping[] {
  const { site, file } = region;
  if (outwardFrom(site).some(({ directive }) => clauseOf(directive, 'default'))) return NOTHING;
  const mappings: Mapping[] = [];
  const data = region.accesses.filter(
    (access) => access.variable && access.variable.shape !== 'scalar' && isOuter(access, region),
  );
  groupBy(data, nameOf).forEach((accesses, name) => {
    const { storage, constant } = accesses[0].variable!;
    const text = storage === 'member' || isNamed(name, region) ? undefined : inferredText(accesses, region, isSplit);
    if (!text) return;
    const isHandedOn = accesses.some(({ whole, opaque }) => opaque || (whole && !file.isFortran));
    const type = accesses.some(writes) || (isHandedOn && !constant) ? 'tofrom' : 'to';
    mappings.push({ type, text, item: readItem(text, site, file), clause: 'copy' });
  });
  return mappings;
}

/** Where a C section starts; '' for its first element. */
function firstOf({ subscripts }: Item): string {
  const first = subscripts.length > 0 ? subscripts[0].range?.[0] : undefined;
  return !first || first === '0' ? '' : first;
}

function isAssertedPresent(path: string, { site, visible }: Region): boolean {
  return (
    hasPath(visible, path) ||
    outwardFrom(site).some(({ directive }) => /^present$/i.test(itemsOf(directive, 'default')[0]))
  );
}

/** GCC refuses an array of assumed size that no clause names. Its first element is enough to find it by. */
function firstElement({ name, bounds }: Variable, { spell }: Region): string {
  const firsts = bounds.map((bound, at) => (bound.includes(':') ? `lbound(${spell(name)},${at + 1})` : '1'));
  return `${spell(name)}(${firsts.map((first) => `${first}:${first}`).join()})`;
}

/** Maps that let a target region find data which is on the device already. `mapped` is what its own directive maps. */
export function lookUps(
  part: Part,
  region: Region,
  around: readonly Mapping[],
  mapped: readonly Mapping[],
): readonly MapItem[] {
  const {
    visible,
    entered,
    file: { isFortran },
  } = region;
  const all = accessesOf(part.steps);
  const mayNeedAny = isFortran
    ? all.some(({ leaf }) => isAssumedSize(leaf))
    : all.some(({ member }) => member) ||
      visible.some(firstOf) ||
      entered.some(firstOf) ||
      around.some(({ item }) => firstOf(item));
  if (!mayNeedAny) return NOTHING;

  const known = [...around.map(({ item }) => item), ...visible, ...entered.toReversed()];
  const own = mapped.map(({ item }) => item);
  const items: MapItem[] = [];
  const add = (text: string, type: MapItem['type']): void => {
    if (
      !joined<MapItem>(mapped, items).some((one) => one.text.replace(/\[0?:1\]$/, '') === text.replace(/\[:1\]$/, ''))
    )
      items.push({ type, text });
  };
  for (const [name, accesses] of groupBy(
    all.filter((access) => isOuter(access, region)),
    nameOf,
  )) {
    for (const [path, [{ leaf, member }]] of groupBy(accesses, pathOf)) {
      const section = known.find((item) => item.path === path && item.subscripts[0]?.range);
      if (!section && isAssumedSize(leaf) && isAssertedPresent(path, region)) add(firstElement(leaf!, region), 'alloc');
      if (!section) continue;
      const isOwn = hasPath(own, path);
      if (isFortran) {
        if (!isOwn && isAssumedSize(leaf)) add(section.text, 'tofrom');
        continue;
      }
      // A pointer is looked up at its first element, which a section that starts further on does not hold.
      const first = firstOf(section);
      const isOwnerMapped = hasPath(visible, name) || known.some((item) => item.path === name && !own.includes(item));
      const needsOwner = member !== undefined && !isOwnerMapped && leaf?.shape !== 'array';
      const isChanged = accesses.some((access) => writes(access) && access.leaf?.shape !== 'pointer');
      if (needsOwner) for (const owner of ownersOf(section.base)) add(owner, isChanged ? 'tofrom' : 'to');
      if (!isOwn && (needsOwner || (first && leaf?.shape === 'pointer'))) add(`${section.base}[${first}:0]`, 'alloc');
    }
  }
  return items;
}
