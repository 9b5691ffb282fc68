import { planBuild, Session } from '../build/plan';
import type { JobContext } from '../jobs/context';
import type { VerifyRequest, VerifyResult } from './types';
import { conclude, notRun, openSubject, prepare, type Prepared, type Subject } from './verify';

/** The devices to verify on, and whether their runs will overlap. With none, one attempt gives the reason. */
async function usableDevices(
  session: Session,
  { project, settings, request }: Subject,
): Promise<[(string | undefined)[], boolean]> {
  try {
    const plan = await planBuild(
      session,
      project,
      settings.port,
      { ...request, device: undefined },
      { asLastBuilt: true },
    );
    return [plan.choices.map(({ device }) => device?.id), Boolean(plan.host.queue) && plan.choices.length > 1];
  } catch (error) {
    notRun(error);
    return [[undefined], false];
  }
}

/**
 * Verifies several projects, each on its own device or on every usable one. Runs follow one another, so that
 * their times mean something; on a cluster they go out together, as one job array.
 */
export async function verifyBatch(
  requests: VerifyRequest[],
  everyDevice: boolean,
  context: JobContext,
): Promise<VerifyResult[]> {
  const session = new Session(context);
  const subjects = await Promise.all(requests.map((request) => openSubject(session, request)));
  const results: VerifyResult[] = [];
  const queued: (Prepared & { subject: Subject; place: number })[] = [];
  let place = 0;
  for (const subject of subjects) {
    const [devices, overlap] = everyDevice ? await usableDevices(session, subject) : [[undefined], false];
    for (const device of devices) {
      const prepared = await prepare(session, subject, device, overlap ? device!.replace(':', '-') : undefined);
      if (prepared.plan?.host.queue) queued.push({ ...prepared, subject, place });
      else results[place] = await conclude(subject, prepared.plan, await prepared.start());
      place++;
    }
  }
  // Every task is waited for, so that a cancel has ended them all before it is reported.
  const outcomes = await Promise.allSettled(queued.map(({ start }) => start()));
  for (const [index, outcome] of outcomes.entries()) {
    if (outcome.status === 'rejected') throw outcome.reason;
    results[queued[index].place] = await conclude(queued[index].subject, queued[index].plan, outcome.value);
  }
  return results;
}

export function verifyOnEveryDevice(request: VerifyRequest, context: JobContext): Promise<VerifyResult[]> {
  return verifyBatch([request], true, context);
}
