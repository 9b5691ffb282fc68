// Fortran variables that take the place of others round a construct. The outer of two blocks copies a variable under
// a new name, so that the inner can declare one of the old name.
import { joined } from '../loops/lists';
import type { Line } from '../openmp/directive';
import type { Variable } from '../syntax/variables';
import type { DataRegion } from './data';

interface Local {
  declaration: string;
  setting?: string;
}

export interface StandIn {
  outer: Local;
  inner?: Local;
}

const INTRINSIC_TYPES = new Map([
  ...['integer', 'real', 'complex', 'logical'].map((type) => [type, type] as const),
  ['doubleprecision', 'real'],
  ['doublecomplex', 'complex'],
]);

export const canHaveStandIn = ({ type }: Variable): boolean => INTRINSIC_TYPES.has(type);

/** The type of a variable that is called `name`. */
export const sameTypeAs = ({ type }: Variable, name: string): string => `${INTRINSIC_TYPES.get(type)}(kind(${name}))`;

export function withStandIns(data: DataRegion, standIns: readonly StandIn[]): DataRegion {
  if (standIns.length === 0) return data;
  const blocks = [standIns.map(({ outer }) => outer), standIns.flatMap(({ inner }) => inner ?? [])].filter(
    (locals) => locals.length > 0,
  );
  const opening = blocks.flatMap((locals) => [
    'block',
    ...locals.map(({ declaration }) => declaration),
    ...locals.flatMap(({ setting }) => setting ?? []),
  ]);
  const closing = blocks.map(() => 'end block');
  return { opening: joined<Line>(opening, data.opening), closing: joined(data.closing, closing) };
}
