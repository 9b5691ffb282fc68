import { extentOf, usesOnlyFirst } from '../loops/extents';
import { isImpureFortranCall } from '../loops/intrinsics';
import { groupBy, named, NOTHING } from '../loops/lists';
import { type Access, isScalar, nameOf, setsScalar, writes } from '../loops/model';
import { isAssumedSize, type Variable } from '../syntax/variables';
import { type Item, readItem } from './items';
import { declaredSection, type Mapping } from './mappings';
import { clauseOf } from './parse';
import type { Region } from './region';
import { outwardFrom } from './site';

/** Whether an access is to a variable that the construct uses but does not declare. */
export function isOuter({ variable, mode }: Access, { site }: Region): boolean {
  return mode !== 'call' && (!variable || variable.offset < site.start);
}

/** Whether some clause sees to a variable. A bare pointer in the construct's own data clause still needs its section. */
function isNamed(name: string, region: Region): boolean {
  const needsSection = (item: Item): boolean =>
    item.subscripts.length === 0 &&
    item.leaf?.shape === 'pointer' &&
    !declaredSection(item) &&
    region.site.directive.clauses.some((clause) => clause.name !== 'present' && clause.items.includes(item.text));
  return (
    region.visible.some((item) => item.name === name && !needsSection(item)) ||
    !!(named(region.entered, name) ?? named(region.devicePointers, name) ?? named(region.own, name)) ||
    region.loopPrivates.some(({ item }) => item.name === name)
  );
}

/** The section of a C pointer that the construct reaches, or else the one that its declaration gives. */
function pointerSection(variable: Variable, accesses: readonly Access[], { site, spell }: Region): string | undefined {
  const { bounds, indirections } = variable;
  const name = spell(variable.name);
  if (indirections + Math.min(1, bounds.length) !== 1) return undefined;
  if (usesOnlyFirst(accesses, site.steps)) return `${name}[0:1]`;
  // The subscripts in `p->q[i]` are not those of `p`.
  const extent = accesses.some((one) => setsScalar(one) || one.member) ? undefined : extentOf(accesses, site.steps);
  if (extent) return name + extent;
  return /^[\w\s+*-]+$/.test(bounds[0] ?? '') ? declaredSection({ leaf: variable, text: name }) : undefined;
}

/** Whether the region only reads data that may lie in read-only memory, which Clang and flang would copy back. */
function mayBeReadOnly(variable: Variable, accesses: readonly Access[], isFortran: boolean): boolean {
  const { shape, storage, constant, refers, target, intent } = variable;
  if (accesses.some(writes)) return false;
  if (!isFortran)
    return (shape === 'array' || shape === 'aggregate') && !!constant && (storage === 'static' || !!refers);
  const mayBeSet = ({ step }: Access): boolean => step.accesses.some(isImpureFortranCall);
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
