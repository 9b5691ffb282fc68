import { spelling, textOf } from '../syntax/spans';
import type { Variable } from '../syntax/variables';
import { isPureIntrinsic } from './intrinsics';
import { type Access, accessesOf, isDeclaredIn, isScalar, type Procedure, type Step, writes } from './model';
import { Polynomial } from './polynomial';
import { type Interval, Subscripts } from './subscripts';

const DEEPEST_CALL = 6;
const ALLOCATORS = /^(?:malloc|calloc|new|aligned_alloc|acc_malloc|_mm_malloc)$/;

function written({ path, subscripts, whole }: Access, isFortran: boolean): string {
  const name = isFortran ? path.replaceAll('.', '%') : path;
  if (whole || subscripts.length === 0) return `\`${name}\``;
  return isFortran
    ? `\`${name}(${subscripts.map(textOf).join(',')})\``
    : `\`${name}[${subscripts.map(textOf).join('][')}]\``;
}

/** What a call reads besides its arguments; undefined if it may change anything but them. */
function readsOfCall({ name, path }: Access, caller: Procedure, depth = 0): Access[] | undefined {
  const callee = path === name ? caller.callee(name) : undefined;
  if (!callee) return isPureIntrinsic(caller.language, name) ? [] : undefined;
  if (depth === DEEPEST_CALL || callee.body.children.length === 0) return undefined;
  const reads: Access[] = [];
  for (const access of callee.body.allAccesses) {
    const { variable } = access;
    if (access.mode === 'call') {
      const inner = readsOfCall(access, callee, depth + 1);
      if (!inner) return undefined;
      reads.push(...inner);
      continue;
    }
    const isOwn = variable
      ? variable.storage === 'local' || variable.storage === 'argument'
      : access.name === callee.name;
    const isThroughPointer = !access.whole && (variable?.shape === 'pointer' || access.leaf?.shape === 'pointer');
    if (writes(access) && (!isOwn || isThroughPointer)) return undefined;
    if (!isOwn) reads.push({ ...access, opaque: true });
  }
  return reads;
}

/** A local pointer that only ever holds what an allocator returned. */
function isFreshlyAllocated(variable: Variable, procedure: Procedure): boolean {
  if (variable.storage !== 'local' || procedure.parameters.includes(variable)) return false;
  return procedure.body.allAccesses.every(({ variable: named, whole, mode, value }) => {
    if (named !== variable || !whole || mode === 'read') return true;
    return !!value && value.tokens.words.slice(value.from, value.to).some((word) => ALLOCATORS.test(word));
  });
}

/** Whether nothing but this path reaches the memory, or only a pointer could. */
function ownership({ variable, leaf, path, name }: Access, procedure: Procedure): 'sole' | 'object' | 'borrowed' {
  if (!variable || !leaf || variable.refers || leaf.refers || leaf.shape === 'unknown') return 'borrowed';
  if (procedure.language === 'fortran') return variable.target ? 'object' : 'sole';
  if (leaf.restricted) return 'sole';
  if (leaf.shape !== 'pointer')
    return variable.shape === 'pointer' && path !== name && !variable.restricted ? 'borrowed' : 'object';
  return path === name && isFreshlyAllocated(variable, procedure) ? 'object' : 'borrowed';
}

function mayOverlap(one: Access, other: Access, procedure: Procedure): boolean {
  const kinds = [ownership(one, procedure), ownership(other, procedure)];
  // Two members of one object are apart, unless one of them points somewhere.
  const points = ({ leaf }: Access): boolean => !leaf || leaf.shape === 'pointer' || !!leaf.refers;
  if (one.name === other.name && !points(one) && !points(other)) return false;
  return kinds.includes('borrowed') && !kinds.includes('sole');
}

/** Whether two iterations can never reach the same position in one dimension. */
function keepsApart(one: Interval | undefined, other: Interval | undefined, loop: Step): boolean {
  const { variable, stride = 1 } = loop.range!;
  const ends = one && other && [one.least, one.most, other.least, other.most].map((end) => end.linearIn(variable));
  const slope = ends?.[0]?.slope;
  if (!slope || ends.some((end) => end?.slope.minus(slope).value !== 0)) return false;
  const [oneLeast, oneMost, otherLeast, otherMost] = ends.map((end) => end!.rest);
  const reaches = [oneMost.minus(otherLeast), otherMost.minus(oneLeast)];
  if (slope.value === 0) return reaches.some(({ value }) => value !== undefined && value < 0);
  const spacing = slope.times(Polynomial.constant(slope.sign * Math.abs(stride)));
  if (reaches.every((reach) => spacing.minus(reach).isPositive)) return true;
  const [gap, reverse] = reaches.map(({ value }) => value);
  return gap !== undefined && gap === -reverse! && !!spacing.value && gap % spacing.value !== 0;
}

/**
 * Why the iterations of a counted loop may not run at the same time, as far as arrays and calls go; undefined if they may.
 * `isSettled` passes over accesses that the caller has dealt with, such as private arrays and atomic updates.
 */
export function dependenceOf(
  loop: Step,
  procedure: Procedure,
  isSettled: (access: Access) => boolean,
  areApart?: (store: Access, other: Access) => boolean,
): string | undefined {
  const isFortran = procedure.language === 'fortran';
  const body = accessesOf(loop.children);
  const setScalars = new Set(body.filter((access) => isScalar(access) && writes(access)).map(({ name }) => name));
  const memory: Access[] = [];
  for (const access of body) {
    if (access.mode === 'call') {
      const reads = readsOfCall(access, procedure);
      if (!reads) return `\`${access.name}\` may have effects that are out of sight`;
      const shared = reads.find(({ name }) => setScalars.has(name));
      if (shared) return `\`${access.name}\` reads \`${shared.name}\`, which the loop sets`;
      memory.push(...reads.filter((read) => !isScalar(read)));
    } else if (!isSettled(access)) {
      const isIndirect =
        access.leaf?.shape === 'pointer' || access.variable?.shape === 'pointer' || access.variable?.refers;
      const isLocal = isDeclaredIn(access, loop);
      if (
        (isLocal || setScalars.has(access.name)) &&
        isIndirect &&
        writes(access) &&
        !(access.whole && (access.step.declares || !access.variable?.refers))
      ) {
        return `the loop writes through \`${access.name}\`, which it aims itself`;
      }
      if (isScalar(access) ? access.variable?.shape === 'pointer' && access.mode === 'read' : !isLocal || isIndirect)
        memory.push(access);
    }
  }

  const subscripts = new Subscripts(loop.children);
  const distinct = new Map<string, { access: Access; intervals: (Interval | undefined)[] }>();
  for (const access of memory) {
    const key = `${writes(access)} ${access.opaque} ${access.path} ${access.subscripts.map(spelling)} ${access.step.parent?.start}`;
    if (distinct.has(key)) continue;
    const known = access.opaque ? [] : access.subscripts;
    distinct.set(key, {
      access,
      intervals: known.map((subscript) => subscripts.intervalOf(subscript, access.step, loop.range!.variable)),
    });
  }
  for (const { access: store, intervals } of distinct.values()) {
    if (!writes(store)) continue;
    for (const { access: other, intervals: others } of distinct.values()) {
      const isSame = `${store.path}.`.startsWith(`${other.path}.`) || `${other.path}.`.startsWith(`${store.path}.`);
      if (!isSame) {
        const isValue = other.leaf?.shape === 'scalar' && other.subscripts.length === 0;
        if (isValue || !mayOverlap(store, other, procedure) || areApart?.(store, other)) continue;
        return `\`${store.path}\` and \`${other.path}\` may overlap${isFortran ? '' : ', since neither is `restrict`'}`;
      }
      if (intervals.some((interval, dimension) => keepsApart(interval, others[dimension], loop))) continue;
      if (store === other) return `several iterations may write the same element, ${written(store, isFortran)}`;
      return `one iteration writes ${written(store, isFortran)} and another ${writes(other) ? 'writes' : 'reads'} ${written(other, isFortran)}`;
    }
  }
  return undefined;
}
