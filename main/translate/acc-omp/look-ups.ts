// Maps that let a target region find data which is on the device already.
import { groupBy, joined, NOTHING } from '../loops/lists';
import { type Access, accessesOf, isPartOf, nameOf, pathOf, writes } from '../loops/model';
import { type MapItem, ownersOf } from '../openmp/directive';
import { isAssumedSize, type Variable } from '../syntax/variables';
import { isOuter } from './implicit-maps';
import { hasPath, type Item } from './items';
import type { Mapping } from './mappings';
import { optionalLookUp } from './optional-arguments';
import { itemsOf } from './parse';
import { isPrivateInPart, type Part } from './partition';
import { mayBeAbsent } from './presence';
import type { Region } from './region';
import { firstElementOf } from './sections';
import { outwardFrom } from './site';

/** One variable as a target region uses it. */
interface Use {
  name: string;
  accesses: readonly Access[];
  /** What the clauses round the region name, the nearest first. */
  known: readonly Item[];
  /** What the region's own directive maps. */
  own: readonly Item[];
}

const sectionOf = (path: string, { known }: Use): Item | undefined =>
  known.find((item) => item.path === path && item.subscripts[0]?.range);

/** Where a C section starts; '' for its first element. */
function firstOf({ subscripts }: Item): string {
  const first = subscripts.length > 0 ? subscripts[0].range?.[0] : undefined;
  return !first || first === '0' ? '' : first;
}

function cLookUps(use: Use, { visible }: Region): MapItem[] {
  const { name, accesses, known, own } = use;
  const items: MapItem[] = [];
  for (const [path, [{ leaf, member }]] of groupBy(accesses, pathOf)) {
    const section = sectionOf(path, use);
    if (!section) continue;
    // A pointer is looked up at its first element, which a section that starts further on does not hold.
    const first = firstOf(section);
    const isOwnerMapped = hasPath(visible, name) || known.some((item) => item.path === name && !own.includes(item));
    const needsOwner = member !== undefined && !isOwnerMapped && leaf?.shape !== 'array';
    const isChanged = accesses.some((access) => writes(access) && access.leaf?.shape !== 'pointer');
    if (needsOwner) for (const text of ownersOf(section.base)) items.push({ type: isChanged ? 'tofrom' : 'to', text });
    if (!hasPath(own, path) && (needsOwner || (first && leaf?.shape === 'pointer')))
      items.push({ type: 'alloc', text: `${section.base}[${first}:0]` });
  }
  return items;
}

/** GCC refuses an array of assumed size that no clause names. Its first element is enough to find it by. */
function assumedSizeLookUp(variable: Variable, use: Use, { site, visible, spell }: Region): MapItem[] {
  const { name } = variable;
  const section = sectionOf(name, use);
  if (section) return hasPath(use.own, name) ? [] : [{ type: 'tofrom', text: section.text }];
  const isPresent =
    hasPath(visible, name) ||
    outwardFrom(site).some(({ directive }) => /^present$/i.test(itemsOf(directive, 'default')[0]));
  const text = firstElementOf({ base: spell(name), subscripts: [], leaf: variable });
  return isPresent ? [{ type: 'alloc', text }] : [];
}

/** The names along an access, up to its first subscript. */
function plainNames({ tokens, at }: Access): string[] {
  const names = [tokens.at(at)];
  for (let next = at + 1; tokens.at(next) === '%'; next += 2) names.push(tokens.at(next + 1));
  return names;
}

/**
 * GCC 12 attaches a pointer component only for a region that maps it. And a region that maps one component gets no
 * other by itself, so all that it uses are named.
 */
function componentLookUps(use: Use, { spell }: Region): MapItem[] {
  const { name, accesses, own } = use;
  const isKnown = (access: Access): boolean =>
    plainNames(access).length > 1 && !!access.leaf && access.leaf.shape !== 'procedure';
  const isPointer = (access: Access): boolean => !!access.leaf?.refers && plainNames(access).join('.') === access.path;
  const isNeeded =
    own.some((item) => item.name === name && item.names.length > 1) ||
    (accesses.some(isPointer) && accesses.every(isKnown));
  if (!isNeeded) return [];
  const uses = groupBy(accesses.filter(isKnown), (access) => plainNames(access).join('.'));
  const isCovered = (path: string): boolean =>
    own.some((item) => item.names.length > 1 && `${path}.`.startsWith(`${item.path}.`)) ||
    [...uses.keys()].some((other) => isPartOf(path, other));
  return [...uses]
    .filter(([path]) => !isCovered(path))
    .map(([path, some]) => ({
      type: some.some(writes) ? 'tofrom' : 'to',
      text: sectionOf(path, use)?.text ?? path.split('.').map(spell).join('%'),
    }));
}

function fortranLookUps(use: Use, region: Region): MapItem[] {
  const { variable } = use.accesses[0];
  if (mayBeAbsent(variable, region.site)) return optionalLookUp(use.accesses[0], sectionOf(use.name, use), region);
  if (isAssumedSize(variable)) return assumedSizeLookUp(variable!, use, region);
  // GCC 12 would map the whole block and the array apart, and copy the stale one back last.
  if (variable?.common && variable.shape === 'array' && !hasPath(use.own, use.name))
    return [{ type: 'tofrom', text: sectionOf(use.name, use)?.text ?? region.spell(use.name) }];
  return variable?.shape === 'aggregate' ? componentLookUps(use, region) : [];
}

/** `around` is what the whole construct maps, and `mapped` what the part's own directive does. */
export function lookUps(
  part: Part,
  region: Region,
  around: readonly Mapping[],
  mapped: readonly Mapping[],
): readonly MapItem[] {
  const { visible, entered, file } = region;
  const all = accessesOf(part.steps);
  const mayNeedAny = file.isFortran
    ? all.some(
        ({ variable, name, path }) =>
          isAssumedSize(variable) || variable?.common || variable?.optional || path !== name,
      )
    : all.some(({ member }) => member) ||
      visible.some(firstOf) ||
      entered.some(firstOf) ||
      around.some(({ item }) => firstOf(item));
  if (!mayNeedAny) return NOTHING;

  const known = [...around.map(({ item }) => item), ...visible, ...entered.toReversed()];
  const own = mapped.map(({ item }) => item);
  const items: MapItem[] = [];
  const spelling = ({ text }: MapItem): string => text.replace(/\[0?:1\]$/, '');
  const isShared = (access: Access): boolean => isOuter(access, region) && !isPrivateInPart(part, access.name);
  for (const [name, accesses] of groupBy(all.filter(isShared), nameOf)) {
    for (const item of (file.isFortran ? fortranLookUps : cLookUps)({ name, accesses, known, own }, region))
      if (!joined<MapItem>(mapped, items).some((one) => spelling(one) === spelling(item))) items.push(item);
  }
  return items;
}
