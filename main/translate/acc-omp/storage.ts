// Fortran data for which OpenMP's `map` moves more than OpenACC does: what a variable's components lead to, which has
// clauses and counts of its own in the original, or an array's descriptor. Such data is moved as plain storage.
import { FortranScope } from '../loops/fortran-scope';
import { isImpureFortranCall } from '../loops/intrinsics';
import { accessesOf, writes } from '../loops/model';
import type { Line } from '../openmp/directive';
import type { Variable } from '../syntax/variables';
import type { Item } from './items';
import { conditional, type FilePort, type Site } from './site';

const INTRINSICS = ['loc', 'sizeof'];

function hasOutsideParts(variable: Variable | undefined, { procedure }: Site): boolean {
  return procedure instanceof FortranScope && !!variable && procedure.hasOutsideParts(variable);
}

export const hasDescriptor = (variable: Variable | undefined): boolean => !!(variable?.allocatable || variable?.refers);

/** A `declare` keeps a descriptor on the device, which only a `map` fills in. */
function needsMap({ name, variable }: Item, site: Site, file: FilePort): boolean {
  return hasDescriptor(variable) && file.isDeclared(name, site.procedure);
}

function hasShallowRoot(item: Item, site: Site, file: FilePort): boolean {
  return hasOutsideParts(item.variable, site) && !needsMap(item, site, file);
}

/** The declarations of the components that lead to an item's last one. */
function stagesOf({ names, variable }: Item, { procedure }: Site): (Variable | undefined)[] {
  let stage = variable;
  return names.slice(1, -1).map((name) => (stage = procedure?.member(stage, name)));
}

const liesInRoot = (item: Item, site: Site): boolean => stagesOf(item, site).every((one) => one && !hasDescriptor(one));

/** Whether an item is a variable, or a part that lies inside one, which must be moved without what its components lead to. */
export function isShallowOwner(item: Item, site: Site, file: FilePort): boolean {
  if (!hasShallowRoot(item, site, file)) return false;
  return item.names.length === 1 || (hasOutsideParts(item.leaf, site) && !isAttached(item) && liesInRoot(item, site));
}

/** Whether an item is a component that has no descriptor in it, but may have some beside it. */
export function liesAmongDescriptors(item: Item, site: Site): boolean {
  return hasOutsideParts(item.variable, site) && !!item.leaf && !isAttached(item) && !hasOutsideParts(item.leaf, site);
}

/** A descriptor that stays mapped comes back as it first was, which would undo the swaps since. */
export function isSwapped({ names, name, variable }: Item, file: FilePort): boolean {
  return file.isFortran && names.length === 1 && hasDescriptor(variable) && file.facts.swappedNames.has(name);
}

export function movesAsStorage(item: Item, site: Site, file: FilePort): boolean {
  if (isShallowOwner(item, site, file)) return true;
  return !site.directive.compute && isSwapped(item, file) && !needsMap(item, site, file);
}

function isAutomatic({ name, shape, bounds, common }: Variable, { procedure }: Site): boolean {
  const scope = procedure instanceof FortranScope ? procedure.ownerOf(name)?.scope : undefined;
  if (shape !== 'array' || common || scope?.unit.kind !== 'procedure') return false;
  return (bounds.join().match(/\b[a-z]\w*/gi) ?? []).some((word) => !scope.visible(word.toLowerCase())?.constant);
}

/**
 * GCC 12 reaches some variables through a hidden pointer, which `enter data` maps and nothing unmaps. A later region
 * whose own pointer has that address then works on the wrong data.
 */
export function leavesPointerMapped(item: Item, site: Site, file: FilePort): boolean {
  const { names, variable } = item;
  if (!file.isFortran || names.length > 1 || !variable || needsMap(item, site, file)) return false;
  const isArgument = variable.storage === 'argument';
  if (!hasDescriptor(variable)) return isArgument || isAutomatic(variable, site);
  // An argument's descriptor may be on the device already, and only a `map` fills that in.
  return isArgument ? !file.facts.mayGetResidentArguments(site.procedure!.name) : variable.shape !== 'array';
}

/** Whether a `map` of something that holds an allocatable component may have moved the component too. */
export function mayMoveWithOwner(item: Item, site: Site, file: FilePort): boolean {
  return (
    item.names.length > 1 && !!item.leaf?.allocatable && !(hasShallowRoot(item, site, file) && liesInRoot(item, site))
  );
}

/** Whether an item is a component whose data lies outside its owner. */
export function isAttached({ names, leaf }: Item): boolean {
  return names.length > 1 && hasDescriptor(leaf);
}

const bytesOf = (text: string): string => `loc(${text}), sizeof(${text})`;

/** What stands above and below statements that use `loc` and `sizeof`, if the program has variables of those names. */
export function intrinsicsBlock(site: Site): [Line[], Line[]] {
  const isHidden = INTRINSICS.some((name) => site.procedure?.variable(name, site.start));
  return isHidden ? [['block', `intrinsic :: ${INTRINSICS.join(', ')}`], ['end block']] : [[], []];
}

function supportCall(name: string, values: string, site: Site, file: FilePort): Line[] {
  const [opening, closing] = intrinsicsBlock(site);
  file.routines.push({ name, offset: site.start });
  return [...opening, conditional(site, `call ${name}(${values})`), ...closing];
}

/** Lines that do what a map type or `update` does to the bytes of an item, and to nothing that they lead to. */
export function storageLines(action: string, text: string, site: Site, file: FilePort, bytes = bytesOf(text)): Line[] {
  return supportCall('pw_on_storage', `'${action}', ${bytes}`, site, file);
}

/** Lines that run only if all the variables are on the device. */
export function ifMapped(texts: readonly string[], lines: readonly Line[], site: Site, file: FilePort): Line[] {
  const [opening, closing] = intrinsicsBlock(site);
  const tests = texts.map((text) => `pw_is_mapped(loc(${text}))`);
  file.routines.push({ name: 'pw_is_mapped', offset: site.start });
  return [...opening, `if (${tests.join(' .and. ')}) then`, ...lines, 'end if', ...closing];
}

/** Lines that give the device a component's current bounds, ahead of its map. */
export function renewBoundsLines({ base, leaf }: Item, site: Site, file: FilePort): Line[] {
  const owner = base.slice(0, base.lastIndexOf('%')).trim();
  return supportCall('pw_renew_bounds', `${bytesOf(owner)}, loc(${base}), ${leaf!.bounds.length}`, site, file);
}

/**
 * The owners that a data region can hold along with the components that it names. Without them, a target region inside
 * would map an owner of which a part is present, which OpenMP refuses. An owner whose other parts may change is left out.
 */
export function steadyOwners(named: readonly Item[], site: Site): string[] {
  const components = named.filter(({ names, variable }) => names.length > 1 && variable?.shape === 'aggregate');
  if (components.length === 0) return [];
  const accesses = accessesOf(site.steps);
  const hasCalls = accesses.some(isImpureFortranCall);
  const isNamed = (path: string): boolean => components.some((item) => `${path}.`.startsWith(`${item.path}.`));
  const isSteady = ({ name, variable }: Item): boolean =>
    !(hasCalls && variable!.storage === 'static') &&
    accesses.every((access) => access.name !== name || !writes(access) || isNamed(access.path));
  return [...new Set(components.filter(isSteady).map(({ text, name }) => text.slice(0, name.length)))];
}
