// volatile int *v = ...;      v[t] += v[t + 2]; pw::lockstep();
// v[t] += v[t + 2];       ->  v[t] += v[t + 1]; pw::lockstep();
// v[t] += v[t + 1];
import { ASSIGNMENTS } from '../../cuda/operands';
import type { Region } from '../../cuda/source-file';
import type { Local, Locals } from '../../syntax/locals';
import type { FunctionOutline } from '../../syntax/outline';
import type { Statement } from '../../syntax/statements';
import { NONE } from '../../syntax/tokens';
import type { FilePort } from '../file-port';

/** A statement that stores into an array. */
interface Store {
  statement: Statement;
  array: Local;
  /** Whether it also reads another element of that array. */
  exchanges: boolean;
  /** Whether lanes that ran one after another would read what an earlier one had stored. */
  overlaps: boolean;
  operator: number;
  needsBraces: boolean;
  /** The store that comes right before it, with nothing between. */
  previous: Store | undefined;
}

function storeOf(
  { tokens }: Region,
  locals: Locals,
  statement: Statement,
): Pick<Store, 'array' | 'exchanges' | 'overlaps' | 'operator'> | undefined {
  const { from, to } = statement;
  const array = tokens.at(from + 1) === '[' && locals.resolve(from);
  if (!array) return undefined;
  const element = (at: number): string => {
    let end = at + 1;
    while (tokens.at(end) === '[') end = tokens.skip(end);
    return tokens.slice(at, end).join(' ');
  };
  let operator = from + 1;
  while (tokens.at(operator) === '[') operator = tokens.skip(operator);
  if (!ASSIGNMENTS.has(tokens.at(operator))) return undefined;
  const read: string[] = [];
  for (let at = operator; at < to; at++)
    if (tokens.at(at) === tokens.at(from) && tokens.at(at + 1) === '[') read.push(element(at));
  const others = read.filter((one) => one !== element(from));
  // A reduction, which adds a later element to its own, is the one shape that is right in any order of rising lanes.
  const keepsOwn = tokens.at(operator) !== '=' || others.length < read.length;
  const overlaps = others.some((one) => !keepsOwn || / [-^] /.test(one));
  return { array, exchanges: others.length > 0, overlaps, operator };
}

function storesIn(region: Region, locals: Locals): Store[] {
  const stores: Store[] = [];
  let previous: Store | undefined;
  const visit = (statement: Statement, needsBraces: boolean): void => {
    for (const child of statement.children) visit(child, statement.kind !== 'block');
    if (statement.kind !== 'simple') return;
    const store = storeOf(region, locals, statement);
    previous = store && { ...store, statement, needsBraces, previous };
    if (previous) stores.push(previous);
  };
  for (const statement of locals.statements) visit(statement, false);
  return stores;
}

/** A test such as `tid < 32` ahead of a statement, which confines it to one warp. */
function isConfinedToWarp({ tokens }: Region, owner: FunctionOutline, { from }: Statement): boolean {
  for (let at = from; at > owner.body && !/^(__syncthreads|sync)$/.test(tokens.at(at)); at--) {
    if (tokens.at(at) === '<' && /^(32|16|warpSize|WARP_?SIZE)$/i.test(tokens.at(at + 1)) && tokens.at(at - 3) === 'if')
      return true;
  }
  return false;
}

export function keepLockstep(port: FilePort, region: Region, owner: FunctionOutline): void {
  const { tokens } = region;
  const locals = region.localsOf(owner);
  const stores = storesIn(region, locals);
  if (!stores.some(({ exchanges }) => exchanges)) return;
  const isVolatile = ({ declaration }: Local): boolean => tokens.find('volatile', declaration.specifiers) !== NONE;
  const isChained = ({ exchanges, previous, array, statement }: Store): boolean =>
    exchanges && !!previous?.exchanges && previous.array === array && isConfinedToWarp(region, owner, statement);
  const exchanged = new Set(
    stores.filter((store) => store.exchanges && isVolatile(store.array)).map(({ array }) => array),
  );
  const steps = new Set(
    stores.flatMap((store) =>
      exchanged.has(store.array) ? [store] : isChained(store) ? [store.previous as Store, store] : [],
    ),
  );
  for (const store of stores) {
    const { statement, array, overlaps, operator } = store;
    const isInWarp = (): boolean =>
      port.context.uniformityOf(region, owner).isShared(array) && isConfinedToWarp(region, owner, statement);
    if (!overlaps || tokens.at(statement.to - 1) !== ';' || tokens.at(operator + 1) === '{') continue;
    if (!steps.has(store) && !isInWarp()) continue;
    port.topics.add('sub_group');
    port.insertBefore(region, operator + 1, 'pw::read_in_lockstep(', 'sycl.lockstep');
    port.insertBefore(region, statement.to - 1, ')', 'sycl.lockstep');
  }
  for (const { statement, needsBraces } of steps) {
    if (/^__sync(warp|threads)$/.test(tokens.at(statement.to)) || tokens.at(statement.to - 1) !== ';') continue;
    port.topics.add('sub_group');
    if (needsBraces) port.insertBefore(region, statement.from, '{ ', 'sycl.lockstep');
    port.insertAfter(region, statement.to - 1, ` pw::lockstep();${needsBraces ? ' }' : ''}`, 'sycl.lockstep');
  }
}
