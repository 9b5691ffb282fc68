import { NOTHING, withoutRepeats } from '../loops/lists';
import { accessesOf, isDeclaredIn, nameOf, type Step, writes } from '../loops/model';
import type { LoopPlan } from '../loops/planner';
import { type Item, readItems } from './items';
import type { Mapping } from './mappings';
import { Blocked } from './notes';
import type { Partition } from './partition';
import type { Region } from './region';

export const isPointerSection = ({ leaf, subscripts }: Item): boolean =>
  subscripts.length > 0 && leaf?.shape === 'pointer';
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
  const holdBack = (loop: Step, { text }: Item): void =>
    region.holdBack(loop, `OpenMP cannot give each iteration its own \`${text}\``);
  region.loopPrivates.forEach(({ item, loop }) => isPointerSection(item) && holdBack(loop, item));
  const visit = (item: Item, step: Step): void => {
    if (!isWrittenIn(item.name, [step])) return;
    if (step.kind === 'loop' && region.request(step).mode !== 'serial') {
      if (isAcrossGangs(step, region)) holdBack(step, item);
    } else for (const child of step.children) visit(item, child);
  };
  region.own.forEach((item) => isPointerSection(item) && region.site.steps.forEach((step) => visit(item, step)));
}

function isUsedOutside(name: string, plans: readonly LoopPlan[], region: Region): boolean {
  return region.accesses.some(
    (access) => access.name === name && !plans.some(({ nest }) => nest[0].contains(access.step.start)),
  );
}

/** Gives a copy of an array to each gang loop that writes it, and returns those loops. */
function giveCopies(name: string, isFirstprivate: boolean, plans: readonly LoopPlan[], region: Region): LoopPlan[] {
  const owners = plans.filter(
    ({ nest }) =>
      isAcrossGangs(nest[0], region) &&
      isWrittenIn(name, nest) &&
      !nest[0].allAccesses.some((access) => access.variable?.name === name && isDeclaredIn(access, nest[0])),
  );
  const needsValues = isFirstprivate || isUsedOutside(name, owners, region);
  for (const plan of owners) {
    plan.sharing[needsValues ? 'firstprivate' : 'private'].push(name);
    if (!needsValues) continue;
    plan.sharing.private = plan.sharing.private.filter((one) => one !== name);
    plan.levels = plan.levels.filter((level) => level !== 'lanes');
  }
  return owners;
}

/**
 * Gives each gang loop its own copy of the construct's private arrays that it writes.
 * Returns the maps for those of which the construct needs just one copy, which is never copied back.
 */
export function placePrivateArrays(region: Region, { plans }: Partition): readonly Mapping[] {
  const { site, file, accesses, loopPrivates } = region;
  const single: Mapping[] = [];
  region.own.filter(isData).forEach((item) => {
    const isFirstprivate = readItems(site, file, 'firstprivate').includes(item);
    const owners = isPointerSection(item) ? NOTHING : giveCopies(item.name, isFirstprivate, plans, region);
    if (isUsedOutside(item.name, owners, region))
      single.push({ type: isFirstprivate ? 'to' : 'alloc', text: item.text, item, clause: 'private' });
  });
  loopPrivates.forEach(({ item, loop }) => {
    const isInParallel = plans.some(({ nest }) => nest[0].contains(loop.start));
    if (isPointerSection(item) && isInParallel)
      throw new Blocked(`OpenMP cannot give each thread its own \`${item.text}\`.`);
    if (!isData(item) || isInParallel || (item.variable?.offset ?? -1) >= site.start) return;
    const isUsedOnlyThere = accesses.every(
      ({ name, step }) =>
        name !== item.name || loopPrivates.some((one) => one.item.name === name && one.loop.contains(step.start)),
    );
    if (isUsedOnlyThere && !single.some((one) => one.item.name === item.name))
      single.push({ type: 'alloc', text: item.text, item, clause: 'private' });
  });
  if (region.kind === 'parallel') {
    // An array that is declared inside the construct belongs to one gang.
    const declared = accesses.filter(
      ({ variable }) => variable && variable.offset > site.start && variable.shape === 'array',
    );
    withoutRepeats(declared.map(nameOf)).forEach((name) => giveCopies(name, false, plans, region));
  }
  return single;
}
