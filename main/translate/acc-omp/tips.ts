import { isLiveAfter } from '../loops/flow';
import { flatMapped, groupBy, named } from '../loops/lists';
import { setsScalar, type Step } from '../loops/model';
import { hasPath } from './items';
import type { Partition } from './partition';
import type { Region } from './region';

/** Tells the user what runs serially that they may have expected to be parallel. */
export function reportSerialCode(region: Region, { parts, plans, serialArrays }: Partition): void {
  const { notes } = region.file;
  const isInParallel = (step: Step): boolean => plans.some(({ nest }) => nest[0].contains(step.start));
  const reportLoop = (reason: string | undefined, loop: Step): void => {
    if (reason && (region.request(loop).isMarked || !isInParallel(loop)))
      notes.add('acc-serial-loop', loop.start, `This loop stays serial: ${reason}.`);
  };
  region.planner.obstacles.forEach(reportLoop);
  region.heldBack.forEach(reportLoop);
  serialArrays.forEach(({ step, reason }) => {
    if (!isInParallel(step))
      notes.add('acc-serial-array', step.start, `This array assignment runs on one device thread: ${reason}.`);
  });
  if (!region.hasOneGang && parts.some((part) => part.kind === 'serial' && part.plans.length > 0)) {
    notes.add(
      'acc-one-team',
      region.site.start,
      'Statements round its parallel loops need the device’s data, so this region runs on one team.',
    );
  }
}

/** Tells the user of values that stay on the device, although the program goes on to use them. */
export function reportDiscardedScalars(region: Region, { plans }: Partition): void {
  const { site, file } = region;
  const discarded = flatMapped(plans, ({ sharing }) => sharing.discarded);
  const isInLoop = ({ start }: Step): boolean => plans.some(({ nest }) => nest[0].contains(start));
  region.accesses.filter(setsScalar).forEach((access) => {
    const { name, variable, step } = access;
    if (variable && variable.offset >= site.start) return;
    const isTotal = discarded.includes(name) || region.isAtomic(access);
    const isEntered = step.kind === 'plain' && hasPath(region.entered, name) && !isInLoop(step);
    if (!isTotal && !isEntered) return;
    if (region.escapes(access) || named(region.own, name) || !isLiveAfter(access, step, region.procedure)) return;
    file.notes.add(
      'acc-discarded-scalar',
      site.start,
      isTotal
        ? `What this region accumulates in \`${name}\` does not reach the host.`
        : `What this region stores in \`${name}\` does not reach the copy that \`enter data\` made.`,
    );
  });
}

/** GCC 12 reaches all of a common block from one address, which holds only while no part has a device copy of its own. */
export function reportHeldCommonBlocks({ site, file, accesses }: Region): void {
  const members = accesses.filter(({ variable }) => variable?.common);
  if (members.length < 2 || file.notes.notes.some(({ code }) => code === 'acc-common-block')) return;
  for (const [block, some] of groupBy(members, ({ variable }) => variable!.common)) {
    if (some.every(({ name }) => name === some[0].name) || !some.some(({ name }) => file.facts.enteredNames.has(name)))
      continue;
    return file.notes.add(
      'acc-common-block',
      site.start,
      `This region uses several variables of ${block}, of which a data clause holds some.`,
    );
  }
}
