// Flang 22 reads an optional argument that a clause names, even if it is absent. So such lines get a test of their own.
import type { Step } from '../loops/model';
import type { Line } from '../openmp/directive';
import { spelling } from '../syntax/spans';
import type { Variable } from '../syntax/variables';
import type { Item } from './items';
import { type Site, stepsRound } from './site';
import { hasDescriptor } from './storage';

/** Whether a branch runs what lies at an offset only if an argument is present. */
function isTestedBy({ kind, expression, children }: Step, name: string, offset: number): boolean {
  if (kind !== 'branch' || !expression || offset >= (children[1]?.start ?? Infinity)) return false;
  const condition = spelling(expression);
  return !/\.(?:or|n?eqv|not)\./.test(condition) && condition.split('.and.').includes(`present(${name})`);
}

export function mayBeAbsent(variable: Variable | undefined, site: Site): boolean {
  return !!variable?.optional && !stepsRound(site).some((step) => isTestedBy(step, variable.name, site.start));
}

export const presenceOf = ({ text, name }: Item): string => `present(${text.slice(0, name.length)})`;

export function ifPresent(item: Item, lines: readonly Line[], site: Site): readonly Line[] {
  return mayBeAbsent(item.variable, site) ? [`if (${presenceOf(item)}) then`, ...lines, 'end if'] : lines;
}

/** Whether an `if` clause is guard enough. Flang works out a section's bounds, and finds a component, ahead of that. */
export function takesIfClause({ variable, names, subscripts }: Item, site: Site): boolean {
  const readsDescriptor = subscripts.length > 0 && hasDescriptor(variable);
  return mayBeAbsent(variable, site) && names.length === 1 && !readsDescriptor;
}
