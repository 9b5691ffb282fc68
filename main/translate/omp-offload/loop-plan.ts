import { isLiveAfter, isReadAfter, readsInitialValue } from '../loops/flow';
import { named } from '../loops/lists';
import { type Access, accessesOf, isScalar, type Procedure, type Step, writes } from '../loops/model';
import { type LoopPlan, type LoopRequest, Planner, unmarked } from '../loops/planner';
import type { Polynomial } from '../loops/polynomial';
import { isAtomicTarget } from '../loops/sharing';
import { Subscripts } from '../loops/subscripts';
import { encloses } from '../openmp/writer';
import { spelling } from '../syntax/spans';
import { type Candidate, clausesOf, type Construct } from './candidates';
import { StaysOnHost } from './rules';
import type { Sections } from './sections';

const UNDERSTOOD =
  /^(?:(?:first|last)?private|reduction|collapse|if|schedule|num_threads|default|shared|nowait|proc_bind|order|simdlen|aligned)$/;
const OPERATOR = /^(?:[-+*&|^]|&&|\|\||max|min|iand|ior|ieor|\.\w+\.)$/;

function nameOf(item: string, { language }: Procedure): string {
  const name = /\w*/.exec(item)![0];
  return language === 'fortran' ? name.toLowerCase() : name;
}

function checkClauses(candidate: Candidate): void {
  for (const { name, modifier, items } of clausesOf(candidate, /./)) {
    if (!UNDERSTOOD.test(name)) throw new StaysOnHost(`it has a${/^[aeiou]/.test(name) ? 'n' : ''} \`${name}\` clause`);
    if (name === 'reduction' && !OPERATOR.test(modifier ?? '')) throw new StaysOnHost('its reduction is user-defined');
    if (name.endsWith('private') && (modifier || items.some((item) => !/^\w+$/.test(item))))
      throw new StaysOnHost(`its \`${name}\` clause is not a list of variables`);
  }
}

/** Whether an iteration reads, through `read`, the very position that the next one or the last one stores to. */
function readsNeighbour(store: Access, read: Access, loop: Step): boolean {
  const { variable, stride } = loop.range!;
  const subscripts = new Subscripts(loop.children);
  const positions = (access: Access): (Polynomial | undefined)[] =>
    access.subscripts.map((one) => subscripts.intervalOf(one, access.step, variable)?.least);
  const [stored, wanted] = [positions(store), positions(read)];
  return [1, -1].some(
    (direction) =>
      Math.abs(stride ?? 0) === 1 &&
      stored.length === wanted.length &&
      stored.some((one) => one?.linearIn(variable)?.slope.size) &&
      stored.every((one, dimension) => {
        const slope = one?.linearIn(variable)?.slope.scaled(direction);
        return slope && wanted[dimension]?.minus(one!).minus(slope).size === 0;
      }),
  );
}

/**
 * Two pointers to whole allocations are equal or apart. Their being equal is harmless if they have the same
 * subscripts, and is ruled out if the loop that its author calls parallel would then depend on itself.
 */
function areApart(store: Access, other: Access, { loop, procedure }: Candidate, sections: Sections): boolean {
  const [one, two] = [store.variable, other.variable];
  if (!one || !two || store.path !== store.name || other.path !== other.name)
    return other.path === `${other.name}.size`;
  if (!sections.wholeOf(one, procedure, loop) || !sections.wholeOf(two, procedure, loop)) return false;
  const { aliases } = sections;
  if (aliases.isKnown(one) && aliases.isKnown(two) && !aliases.mayShare(one, two)) return true;
  const others = loop.allAccesses.filter(({ variable, opaque }) => variable === two && !opaque);
  const isSamePosition = (access: Access): boolean =>
    access.step === store.step && access.subscripts.map(spelling).join() === store.subscripts.map(spelling).join();
  return (
    !store.opaque &&
    !other.opaque &&
    (others.every(isSamePosition) || others.some((read) => readsNeighbour(store, read, loop)))
  );
}

/** Shares a host loop out over a device. Its author's word holds for the loop itself; those inside it must be proved. */
export function planLoop(candidate: Candidate, sections: Sections): LoopPlan {
  const { procedure, loop } = candidate;
  checkClauses(candidate);
  const isUsed = (name: string): boolean => loop.allAccesses.some((access) => access.name === name);
  const listed = (clause: RegExp): string[] =>
    clausesOf(candidate, clause)
      .flatMap(({ items }) => items.map((item) => nameOf(item, procedure)))
      .filter(isUsed);
  const [privates, first, last] = [listed(/^private$/), listed(/^firstprivate$/), listed(/^lastprivate$/)];
  const reductions = clausesOf(candidate, /^reduction$/)
    .flatMap(({ modifier, items }) =>
      items.map((item) => ({ name: nameOf(item, procedure), operator: modifier!.replace('-', '+'), item })),
    )
    .filter(({ name }) => isUsed(name));
  const changed = accessesOf(loop.children).filter(writes);
  // A device has other threads, so nothing may pass from one iteration to the next within a thread.
  const carried = [...privates, ...first].find((name) => {
    const stores = changed.filter(
      (access) => access.name === name && (isScalar(access) || access.variable?.shape !== 'pointer'),
    );
    if (first.includes(name) && stores.some((access) => !isScalar(access))) return true;
    return stores.some((access) => isScalar(access) && access.mode !== 'maybe') && first.includes(name)
      ? readsInitialValue(name, loop.children)
      : candidate.region && privates.includes(name) && stores.length === 0 && name !== loop.range?.variable;
  });
  if (carried) throw new StaysOnHost(`each thread may carry its own \`${carried}\` from one iteration to the next`);

  const copied = [
    ...privates,
    ...last,
    ...first.filter((name) => changed.some((access) => access.name === name && isScalar(access))),
  ];
  const inside = sections.program.constructsOf(procedure).filter(({ start }) => loop.contains(start));
  const hasLanes = inside.some(({ name }) => name === 'simd');
  const own: LoopRequest = {
    mode: 'independent',
    isMarked: true,
    levels: [],
    collapse: Number(clausesOf(candidate, /^collapse$/)[0]?.items[0]) || 1,
    private: copied,
    reductions,
  };
  const inner = unmarked(hasLanes ? 'serial' : 'auto');
  const planner = new Planner({
    procedure,
    request: (step) => (step === loop ? own : inner),
    reduction: () => undefined,
    isAtomic: (access) => isAtomicIn(access, inside),
    isWanted: (access: Access, step: Step) =>
      isReadAfter(access.name, step, step === loop ? [] : [loop]) ||
      last.includes(access.name) ||
      (!copied.includes(access.name) && isLiveAfter(access, step, procedure)),
    mayBeParallel: () => false,
    areApart: (store, other) => areApart(store, other, candidate, sections),
  });
  const plan = planner.plan(loop, 'teams');
  const obstacle = plan ? plan.sharing.obstacle : (planner.obstacles.get(loop) ?? 'it comes from a macro');
  if (!plan || obstacle) throw new StaysOnHost(obstacle);
  if (hasLanes) plan.levels = ['teams', 'threads'];
  for (const name of last) {
    if (plan.nest.some(({ range }) => range!.variable === name))
      throw new StaysOnHost(`the last value of its counter \`${name}\` is needed`);
    plan.sharing.lastprivate.push(name);
  }
  plan.sharing.private = plan.sharing.private.filter((name) => !last.includes(name));
  return plan;
}

function isAtomicIn(access: Access, constructs: readonly Construct[]): boolean {
  const atomic = constructs.find((one) => one.name === 'atomic' && encloses(one, access.step.start));
  if (!atomic?.step || named(atomic.clauses, 'read')) return false;
  const inside = atomic.step.parent!.allAccesses.filter(({ step }) => encloses(atomic, step.start));
  return isAtomicTarget(access, inside, !!named(atomic.clauses, 'capture'));
}
