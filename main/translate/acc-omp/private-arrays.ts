import { accessesOf, isScalar, type Step, writes } from '../loops/model';
import type { LoopPlan } from '../loops/planner';
import type { Item } from './items';
import type { Mapping } from './mappings';
import { Blocked } from './notes';
import type { Part } from './partition';
import type { Region } from './region';

const isPointerSection = ({ leaf, subscripts }: Item): boolean => subscripts.length > 0 && leaf?.shape === 'pointer';
const isData = (item: Item): boolean =>
  isPointerSection(item) || item.leaf?.shape === 'array' || item.leaf?.shape === 'aggregate';
const isWrittenIn = (name: string, steps: readonly Step[]): boolean =>
  accessesOf(steps).some((access) => access.name === name && writes(access));

/** Whether gangs share the loop out, rather than the threads of one gang. */
function isAcrossGangs(loop: Step, region: Region): boolean {
  const { levels } = region.request(loop);
  return levels.length === 0 || levels.includes('teams');
}

/** OpenMP cannot make what a pointer leads to private. One copy will do if the loop that needs several is serial. */
export function holdBackForPointers(region: Region): void {
  const reason = ({ text }: Item): string => `OpenMP cannot give each iteration its own \`${text}\``;
  for (const { item, loop } of region.loopPrivates) if (isPointerSection(item)) region.heldBack.set(loop, reason(item));
  const visit = (item: Item, step: Step): void => {
    if (!isWrittenIn(item.name, [step])) return;
    if (step.kind === 'loop' && region.request(step).mode !== 'serial') {
      if (isAcrossGangs(step, region)) region.heldBack.set(step, reason(item));
    } else for (const child of step.children) visit(item, child);
  };
  for (const item of region.own.values())
    if (isPointerSection(item)) for (const step of region.site.steps) visit(item, step);
}

const plansOf = (part: Part): LoopPlan[] =>
  part.kind === 'loop' ? [part.plan] : part.kind === 'serial' ? part.plans : [];

/**
 * Gives each gang loop its own copy of the construct's private arrays that it writes.
 * Returns the maps for those of which the construct needs just one copy, which is never copied back.
 */
export function placePrivateArrays(region: Region, parts: readonly Part[]): Mapping[] {
  const plans = parts.flatMap(plansOf);
  const gangPlans = plans.filter(({ nest }) => isAcrossGangs(nest[0], region));
  const single: Mapping[] = [];
  const isOutside = (name: string, owners: readonly LoopPlan[]): boolean =>
    region.accesses.some(
      (access) => access.name === name && !owners.some(({ nest }) => nest[0].contains(access.step.start)),
    );
  const giveCopies = (name: string, isFirstprivate: boolean): LoopPlan[] => {
    const owners = gangPlans.filter(
      ({ nest }) =>
        isWrittenIn(name, nest) &&
        !nest[0].allAccesses.some(({ variable }) => variable?.name === name && nest[0].contains(variable.offset)),
    );
    for (const plan of owners) {
      const needsValues = isFirstprivate || isOutside(name, owners);
      plan.sharing[needsValues ? 'firstprivate' : 'private'].add(name);
      if (!needsValues) continue;
      plan.sharing.private.delete(name);
      plan.levels = plan.levels.filter((level) => level !== 'lanes');
    }
    return owners;
  };

  for (const item of region.own.values()) {
    if (!isData(item)) continue;
    const owners = isPointerSection(item) ? [] : giveCopies(item.name, item.isFirstprivate);
    if (isOutside(item.name, owners))
      single.push({ type: item.isFirstprivate ? 'to' : 'alloc', text: item.text, item, clause: 'private' });
  }
  for (const { item, loop } of region.loopPrivates) {
    const isInParallel = plans.some(({ nest }) => nest[0].contains(loop.start));
    if (isPointerSection(item) && isInParallel)
      throw new Blocked(`OpenMP cannot give each thread its own \`${item.text}\`.`);
    const isUsedOnlyThere = region.accesses.every(
      ({ name, step }) =>
        name !== item.name ||
        region.loopPrivates.some((one) => one.item.name === name && one.loop.contains(step.start)),
    );
    const isNew =
      !single.some((one) => one.item.name === item.name) && (item.variable?.offset ?? -1) < region.site.start;
    if (isData(item) && !isInParallel && isUsedOnlyThere && isNew)
      single.push({ type: 'alloc', text: item.text, item, clause: 'private' });
  }
  if (region.kind === 'parallel') {
    // An array that is declared inside the construct belongs to one gang.
    const declared = region.accesses.filter(
      (access) => !isScalar(access) && access.variable?.shape === 'array' && access.variable.offset > region.site.start,
    );
    for (const name of new Set(declared.map((access) => access.name))) giveCopies(name, false);
  }
  return single;
}
