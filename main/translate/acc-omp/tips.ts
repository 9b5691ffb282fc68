import { isLiveAfter } from '../loops/flow';
import { accessesOf, isScalar, type Step, writes } from '../loops/model';
import type { LoopPlan } from '../loops/planner';
import type { Partition } from './partition';
import type { Region } from './region';

/** Tells the user what runs serially that they may have expected to be parallel, and what stays on the device. */
export function reportSerialCode(region: Region, { parts, serialArrays }: Partition): void {
  const { notes } = region.file;
  const outermost = parts.flatMap((part) =>
    part.kind === 'loop' ? [part.plan] : part.kind === 'serial' ? part.plans : [],
  );
  const isInParallel = (step: Step): boolean => outermost.some(({ nest }) => nest[0].contains(step.start));

  for (const [loop, reason] of [...region.planner.obstacles, ...region.heldBack]) {
    if (reason && (region.request(loop).isMarked || !isInParallel(loop)))
      notes.add('acc-serial-loop', loop.start, `This loop stays serial: ${reason}.`);
  }
  for (const [step, reason] of serialArrays) {
    if (!isInParallel(step))
      notes.add('acc-serial-array', step.start, `This array assignment runs on one device thread: ${reason}.`);
  }
  if (!region.hasOneGang && parts.some((part) => part.kind === 'serial' && part.plans.length > 0)) {
    notes.add(
      'acc-one-team',
      region.site.start,
      'Statements round its parallel loops need the device’s data, so this region runs on one team.',
    );
  }

  const discarded = (plan: LoopPlan): string[] => [...plan.sharing.discarded];
  const names = new Set(outermost.flatMap(discarded));
  for (const access of accessesOf(region.site.steps)) {
    if (!writes(access) || !isScalar(access) || !(names.has(access.name) || region.isAtomic(access))) continue;
    if (region.escapes(access) || region.own.has(access.name) || !isLiveAfter(access, access.step, region.procedure))
      continue;
    if ((access.variable?.offset ?? -1) < region.site.start)
      notes.add(
        'acc-discarded-scalar',
        region.site.start,
        `What this region accumulates in \`${access.name}\` does not reach the host.`,
      );
  }
}
