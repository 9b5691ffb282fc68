// Flang 22 does not compile a target region that indexes a `parameter` array. A variable of its name stands in:
//
//   block
//   real(kind(w)), parameter :: pw_w(lbound(w,1):ubound(w,1)) = w
//   block
//   real(kind(pw_w)) :: w(lbound(pw_w,1):ubound(pw_w,1)) = pw_w
import { wordsOf } from '../loops/expressions';
import { groupBy, joined } from '../loops/lists';
import { type Access, nameOf } from '../loops/model';
import type { Line } from '../openmp/directive';
import type { Variable } from '../syntax/variables';
import type { DataRegion } from './data';
import type { Region } from './region';

const NUMERIC = /^(?:integer|real|complex|logical|double(?:precision)?)$/;

/** An element with constant subscripts is a number by the time that the region is compiled. */
function isIndexedTable({ variable, subscripts, step }: Access, { site, procedure }: Region): boolean {
  if (!variable?.constant || variable.shape !== 'array' || variable.offset >= site.start) return false;
  const varies = (word: string): boolean => /^[a-z:]/.test(word) && !procedure.variable(word, step.start)?.constant;
  return (
    NUMERIC.test(variable.type) && (subscripts.length === 0 || subscripts.some((one) => wordsOf(one).some(varies)))
  );
}

function copyOf({ type, bounds }: Variable, attributes: string, name: string, from: string): string {
  const shape = bounds.map((_, at) => `lbound(${from},${at + 1}):ubound(${from},${at + 1})`).join(', ');
  return `${type.startsWith('double') ? 'real' : type}(kind(${from}))${attributes} :: ${name}(${shape}) = ${from}`;
}

export function withConstantTables(data: DataRegion, region: Region): DataRegion {
  if (!region.file.isFortran) return data;
  const indexed = region.accesses.filter((access) => isIndexedTable(access, region));
  if (indexed.length === 0) return data;
  const tables = Array.from(groupBy(indexed, nameOf), ([name, [{ variable }]]) => ({
    variable: variable!,
    name: region.spell(name),
  }));
  const opening = [
    'block',
    ...tables.map(({ variable, name }) => copyOf(variable, ', parameter', `pw_${name}`, name)),
    'block',
    ...tables.map(({ variable, name }) => copyOf(variable, '', name, `pw_${name}`)),
  ];
  return { opening: joined<Line>(opening, data.opening), closing: joined(data.closing, ['end block', 'end block']) };
}
