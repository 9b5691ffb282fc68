// OpenMP may start fewer teams than are asked for, so a result that depends on the gangs cannot be kept.
import { isReadAfter } from '../loops/flow';
import { type Access, accessesOf, writes } from '../loops/model';
import type { LoopPlan } from '../loops/planner';
import { mentions, spelling } from '../syntax/spans';
import { Blocked } from './notes';
import { clauseOf, itemsOf } from './parse';
import type { Partition } from './partition';
import type { Region } from './region';

/** What every gang updates, outside the loops that they share. */
function countedByGangs(region: Region, { parts }: Partition): Access | undefined {
  const inLoop = ({ step }: Access): boolean => region.loopSites.some((one) => one.steps[0].contains(step.start));
  return accessesOf(parts.flatMap(({ steps }) => steps)).find(
    (access) => writes(access) && !inLoop(access) && (region.isAtomic(access) || region.reduction(access.name)),
  );
}

/** A scalar that outlives an iteration, in a loop that says which gang runs each. */
function keptByGangs({ nest: [loop], sharing }: LoopPlan, gangs: string, region: Region): string | undefined {
  const isPinned =
    region.sitesOf(loop).some(({ directive }) => clauseOf(directive, 'gang')?.modifier === 'static') ||
    spelling(loop.range!.bound) === region.file.fold(gangs).replaceAll(' ', '');
  const isAdvanced = (name: string): boolean =>
    loop.allAccesses.some(
      (access) => access.name === name && (access.mode === 'update' || (access.value && mentions(access.value, name))),
    );
  const isReadLater = (name: string): boolean => isReadAfter(name, loop, region.site.steps);
  return isPinned ? (sharing.firstprivate.find(isAdvanced) ?? sharing.lastprivate.find(isReadLater)) : undefined;
}

export function assertGangsDoNotMatter(region: Region, split: Partition): void {
  const [gangs] = itemsOf(region.site.directive, 'num_gangs');
  if (region.kind !== 'parallel' || region.hasOneGang || !gangs) return;
  const counted = countedByGangs(region, split);
  if (counted)
    throw new Blocked(`Every gang updates \`${counted.name}\`, and OpenMP does not promise a number of teams.`);
  const kept = split.plans.map((plan) => keptByGangs(plan, gangs, region)).find(Boolean);
  if (kept) throw new Blocked(`Each gang keeps its own \`${kept}\`, and OpenMP does not promise a number of teams.`);
}
