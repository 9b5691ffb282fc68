import { type Expression, spelling, textOf } from '../syntax/spans';
import type { Variable } from '../syntax/variables';
import { wordsOf } from './expressions';
import { isPureIntrinsic } from './intrinsics';
import {
  type Access,
  accessesOf,
  isDeclaredIn,
  isPartOf,
  isScalar,
  nameOf,
  type Procedure,
  setsScalar,
  type Step,
  writes,
} from './model';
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
    return !!value && wordsOf(value).some((word) => ALLOCATORS.test(word));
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
  // Two members of one object are apart, unless one of them points somewhere.
  const points = ({ leaf }: Access): boolean => !leaf || leaf.shape === 'pointer' || !!leaf.refers;
  if (one.name === other.name && !points(one) && !points(other)) return false;
  const kinds = [ownership(one, procedure), ownership(other, procedure)];
  return kinds.includes('borrowed') && !kinds.includes('sole');
}

/** Whether two iterations can never reach the same position in one dimension. */
function keepsApart(one: Interval | undefined, other: Interval | undefined, loop: Step): boolean {
  const { variable, stride = 1 } = loop.range!;
  const oneLeast = one?.least.linearIn(variable);
  const oneMost = one?.most.linearIn(variable);
  const otherLeast = other?.least.linearIn(variable);
  const otherMost = other?.most.linearIn(variable);
  if (!oneLeast || !oneMost || !otherLeast || !otherMost) return false;
  const { slope } = oneLeast;
  if ([oneMost, otherLeast, otherMost].some((end) => end.slope.minus(slope).size > 0)) return false;
  const reaches = [oneMost.rest.minus(otherLeast.rest), otherMost.rest.minus(oneLeast.rest)];
  if (slope.value === 0) return reaches.some(({ value }) => value !== undefined && value < 0);
  const spacing = slope.scaled(slope.sign * Math.abs(stride));
  if (reaches.every((reach) => spacing.minus(reach).isPositive)) return true;
  const [gap, reverse] = reaches.map(({ value }) => value);
  return gap !== undefined && gap === -reverse! && !!spacing.value && gap % spacing.value !== 0;
}

/** The accesses to memory that iterations may have in common, or else why there is no telling. */
function sharedMemory(loop: Step, procedure: Procedure, isSettled: (access: Access) => boolean): Access[] | string {
  const body = accessesOf(loop.children);
  const setScalars = new Set(body.filter(setsScalar).map(nameOf));
  const memory: Access[] = [];
  for (let at = 0; at < body.length; at++) {
    const access = body[at];
    const { name, mode, variable } = access;
    if (mode === 'call') {
      const reads = readsOfCall(access, procedure);
      if (!reads) return `\`${name}\` may have effects that are out of sight`;
      const shared = reads.find((read) => setScalars.has(read.name));
      if (shared) return `\`${name}\` reads \`${shared.name}\`, which the loop sets`;
      memory.push(...reads.filter((read) => !isScalar(read)));
      continue;
    }
    const isIndirect = access.leaf?.shape === 'pointer' || variable?.shape === 'pointer' || variable?.refers;
    const isLocal = isDeclaredIn(access, loop);
    const isAimed =
      isIndirect &&
      writes(access) &&
      (isLocal || setScalars.has(name)) &&
      !(access.whole && (access.step.declares || !variable?.refers));
    const isMemory = isScalar(access) ? variable?.shape === 'pointer' && mode === 'read' : !isLocal || isIndirect;
    if ((!isAimed && !isMemory) || isSettled(access)) continue;
    if (isAimed) return `the loop writes through \`${name}\`, which it aims itself`;
    memory.push(access);
  }
  return memory;
}

/** One of each set of accesses that reach the same elements in the same way. */
function distinctOf(accesses: readonly Access[]): Access[] {
  const keys = new Set<string>();
  return accesses.filter((access) => {
    const key = `${writes(access)} ${access.opaque} ${access.path} ${access.subscripts.map(spelling).join()} ${access.step.parent?.start}`;
    return !keys.has(key) && keys.add(key);
  });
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
  const memory = sharedMemory(loop, procedure, isSettled);
  if (typeof memory === 'string') return memory;
  if (!memory.some(writes)) return undefined;
  const isFortran = procedure.language === 'fortran';
  const distinct = distinctOf(memory);
  const subscripts = new Subscripts(loop.children);
  const known = new Map<Expression, Interval | undefined>();
  const intervalOf = (access: Access, dimension: number): Interval | undefined => {
    const subscript = access.opaque ? undefined : access.subscripts.at(dimension);
    if (!subscript) return undefined;
    if (!known.has(subscript))
      known.set(subscript, subscripts.intervalOf(subscript, access.step, loop.range!.variable));
    return known.get(subscript);
  };
  for (const store of distinct.filter(writes)) {
    for (const other of distinct) {
      if (store.path !== other.path && !isPartOf(store.path, other.path) && !isPartOf(other.path, store.path)) {
        const isValue = other.leaf?.shape === 'scalar' && other.subscripts.length === 0;
        if (isValue || !mayOverlap(store, other, procedure) || areApart?.(store, other)) continue;
        return `\`${store.path}\` and \`${other.path}\` may overlap${isFortran ? '' : ', since neither is `restrict`'}`;
      }
      if (store.subscripts.some((_, at) => keepsApart(intervalOf(store, at), intervalOf(other, at), loop))) continue;
      if (store === other) return `several iterations may write the same element, ${written(store, isFortran)}`;
      return `one iteration writes ${written(store, isFortran)} and another ${writes(other) ? 'writes' : 'reads'} ${written(other, isFortran)}`;
    }
  }
  return undefined;
}
