// Flang 22 does not compile a target region that indexes a `parameter` array. A variable of its name stands in:
//
//   block
//   integer, parameter :: pw_w_from(1) = lbound(w), pw_w_to(1) = ubound(w)
//   real(kind(w)), parameter :: pw_w(pw_w_from(1):pw_w_to(1)) = w
//   block
//   real(kind(pw_w)) :: w(pw_w_from(1):pw_w_to(1)) = pw_w
import { wordsOf } from '../loops/expressions';
import { groupBy, NOTHING } from '../loops/lists';
import { type Access, nameOf } from '../loops/model';
import type { Variable } from '../syntax/variables';
import type { Region } from './region';
import { canHaveStandIn, sameTypeAs, type StandIn } from './stand-ins';

/** An element with constant subscripts is a number by the time that the region is compiled. */
function isIndexedTable({ variable, subscripts, step }: Access, { site, procedure }: Region): boolean {
  if (!variable?.constant || variable.shape !== 'array' || variable.offset >= site.start) return false;
  const varies = (word: string): boolean => /^[a-z:]/.test(word) && !procedure.variable(word, step.start)?.constant;
  return canHaveStandIn(variable) && (subscripts.length === 0 || subscripts.some((one) => wordsOf(one).some(varies)));
}

/** The bounds have names, since gfortran 12 takes a constant's `lbound` for 1 where it declares an array. */
function standInsFor(variable: Variable, name: string): StandIn[] {
  const [copy, rank] = [`pw_${name}`, variable.bounds.length];
  const bounds = `${copy}_from(${rank}) = lbound(${name}), ${copy}_to(${rank}) = ubound(${name})`;
  const shape = variable.bounds.map((_, at) => `${copy}_from(${at + 1}):${copy}_to(${at + 1})`).join(', ');
  return [
    { outer: { declaration: `integer, parameter :: ${bounds}` } },
    {
      outer: { declaration: `${sameTypeAs(variable, name)}, parameter :: ${copy}(${shape}) = ${name}` },
      inner: { declaration: `${sameTypeAs(variable, copy)} :: ${name}(${shape}) = ${copy}` },
    },
  ];
}

export function tableStandIns(region: Region): readonly StandIn[] {
  const indexed = region.accesses.filter((access) => isIndexedTable(access, region));
  if (indexed.length === 0) return NOTHING;
  return [...groupBy(indexed, nameOf)].flatMap(([name, [{ variable }]]) => standInsFor(variable!, region.spell(name)));
}
