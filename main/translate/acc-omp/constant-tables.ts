// Flang 22 does not compile a target region that indexes a `parameter` array. A variable of its name stands in:
//
//   block
//   real(kind(w)), parameter :: pw_w(lbound(w,1):ubound(w,1)) = w
//   block
//   real(kind(pw_w)) :: w(lbound(pw_w,1):ubound(pw_w,1)) = pw_w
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

function copyOf(variable: Variable, attributes: string, name: string, from: string): StandIn['outer'] {
  const shape = variable.bounds.map((_, at) => `lbound(${from},${at + 1}):ubound(${from},${at + 1})`).join(', ');
  return { declaration: `${sameTypeAs(variable, from)}${attributes} :: ${name}(${shape}) = ${from}` };
}

export function tableStandIns(region: Region): readonly StandIn[] {
  const indexed = region.accesses.filter((access) => isIndexedTable(access, region));
  if (indexed.length === 0) return NOTHING;
  return Array.from(groupBy(indexed, nameOf), ([folded, [{ variable }]]) => {
    const name = region.spell(folded);
    return {
      outer: copyOf(variable!, ', parameter', `pw_${name}`, name),
      inner: copyOf(variable!, '', name, `pw_${name}`),
    };
  });
}
