import type { Line } from '../openmp/directive';
import type { Item, Subscript } from './items';

const squeezed = (text: string): string => text.replace(/\s+/g, '').toLowerCase();

/** How many subscripts of a C item stay within one block of memory. Those after them follow pointers to rows. */
function blockRank({ leaf }: Item): number {
  return leaf && leaf.shape !== 'unknown' ? Math.max(1, leaf.bounds.length) : Infinity;
}

/** Whether a C section such as `a[0:n][0:m]` spans rows that were allocated one by one. */
export function hasRows(item: Item): boolean {
  return (
    item.subscripts.length > 1 &&
    item.subscripts.slice(0, -1).some(({ range }, depth) => range && depth >= blockRank(item) - 1)
  );
}

/**
 * Lines that visit each block of memory of a C section with rows. `visit` is told whether the block holds pointers,
 * and which pointer of another block leads to it. With `rowsFirst`, rows come ahead of the pointers to them.
 */
export function eachRow(
  item: Item,
  rowsFirst: boolean,
  visit: (section: string, holdsPointers: boolean, pointer?: string) => Line[],
): Line[] {
  const { subscripts } = item;
  const from = (depth: number, prefix: string): Line[] => {
    const { text, range } = subscripts[depth];
    const pointer = depth >= blockRank(item) ? prefix : undefined;
    if (depth === subscripts.length - 1) return visit(`${prefix}[${text}]`, false, pointer);
    if (!range) return from(depth + 1, `${prefix}[${text}]`);
    const counter = depth === 0 ? 'pw_row' : `pw_row${depth}`;
    const [first, count] = [range[0] || '0', range[1] || item.leaf!.bounds[depth]];
    const limit = first === '0' ? count : `(${first}) + (${count})`;
    const loop = [
      `for (long ${counter} = ${first}; ${counter} < ${limit}; ${counter}++) {`,
      ...from(depth + 1, `${prefix}[${counter}]`),
      '}',
    ];
    const pointers = depth >= blockRank(item) - 1 ? visit(`${prefix}[${text}]`, true, pointer) : [];
    return rowsFirst ? [...loop, ...pointers] : [...pointers, ...loop];
  };
  return from(0, item.base);
}

const isStrided = ({ range }: Subscript): boolean => !!range && range.length > 2 && range[2] !== '1';

function coversDimension(subscript: Subscript, dimension: number, { base, leaf }: Item): boolean {
  const { range } = subscript;
  if (!range || isStrided(subscript)) return false;
  const declared = squeezed(leaf?.bounds[dimension] ?? ':').split(':');
  const isEnd = (written: string, bound: string, inquiry: string): boolean =>
    written === '' ||
    squeezed(written) === bound ||
    squeezed(written) === squeezed(`${inquiry}(${base},${dimension + 1})`);
  return (
    isEnd(range[0], declared.length === 1 ? '1' : declared[0], 'lbound') &&
    isEnd(range[1], declared[declared.length === 1 ? 0 : 1], 'ubound')
  );
}

/** The first dimension that a Fortran section may not cover, if that can leave gaps in it; else -1. */
function firstGap(item: Item): number {
  const { subscripts } = item;
  const last = subscripts.findLastIndex(({ range }) => range);
  for (let dimension = 0; dimension < last; dimension++)
    if (!coversDimension(subscripts[dimension], dimension, item)) return dimension;
  return last >= 0 && isStrided(subscripts[last]) ? last : -1;
}

export const mayHaveGaps = (item: Item): boolean => firstGap(item) >= 0;

/** The first element of a Fortran array or section, as a section. */
export function firstElementOf({ base, subscripts, leaf }: Pick<Item, 'base' | 'subscripts' | 'leaf'>): string {
  const firsts = leaf!.bounds.map((bound, at) => {
    const written = subscripts.at(at);
    return (written?.range?.[0] ?? written?.text) || (bound.includes(':') ? `lbound(${base},${at + 1})` : '1');
  });
  return `${base}(${firsts.map((first) => `${first}:${first}`).join()})`;
}

/** The smallest contiguous Fortran section that is sure to hold this one. */
export function withoutGaps({ base, subscripts }: Item): string {
  const last = subscripts.findLastIndex(({ range }) => range);
  const widened = subscripts.map(({ text, range }, dimension) =>
    dimension < last ? ':' : (range?.slice(0, 2).join(':') ?? text),
  );
  return `${base}(${widened.join(',')})`;
}

/** Lines that visit each contiguous piece of a Fortran section. */
export function eachPiece(item: Item, visit: (section: string) => Line[]): Line[] {
  const { base, subscripts } = item;
  const gap = firstGap(item);
  const loops: string[][] = [];
  const piece = subscripts.map(({ text, range }, dimension) => {
    if (!range || dimension < gap || (dimension === gap && !isStrided(subscripts[dimension]))) return text;
    const counter = `pw_i${dimension + 1}`;
    const limits = [
      range[0] || `lbound(${base},${dimension + 1})`,
      range[1] || `ubound(${base},${dimension + 1})`,
      ...range.slice(2),
    ];
    loops.unshift([counter, `do ${counter} = ${limits.join(', ')}`]);
    return counter;
  });
  const pieces = [
    'block',
    `integer :: ${loops.map(([counter]) => counter).join(', ')}`,
    ...loops.map(([, head]) => head),
    ...visit(`${base}(${piece.join(',')})`),
    ...loops.map(() => 'end do'),
    'end block',
  ];
  const last = subscripts.findLastIndex(({ range }) => range);
  if (subscripts.slice(0, last + 1).some(({ range }) => !range || range[2])) return pieces;
  return [
    `if (size(${item.text}) == size(${withoutGaps(item)})) then`,
    ...visit(withoutGaps(item)),
    'else',
    ...pieces,
    'end if',
  ];
}
