import type { ArrayLoops } from '../loops/array-syntax';
import type { Concurrent } from '../loops/model';
import { splitAt, textOf } from '../syntax/spans';
import { clause, collapseClause, directive, type OmpDirective } from './directive';

const indented = (lines: string[]): string[] => lines.map((line, depth) => '  '.repeat(depth) + line);

/** The counted loops that stand for a `do concurrent`: what replaces its first statement, and its last. */
export function concurrentLines({ head, controls }: Concurrent): { heads: string[]; ends: string[] } {
  const isRange = ({ tokens, from }: Concurrent['controls'][0]): boolean => tokens.at(from + 1) === '=';
  const heads = controls.map((control) => {
    if (!isRange(control)) return `if (${textOf(control)}) then`;
    const limits = splitAt(':', control.tokens, { from: control.from + 2, to: control.to });
    return `do ${textOf({ ...control, to: control.from + 1 })} = ${limits.map(textOf).join(', ')}`;
  });
  const ends: string[] = controls.map((control) => (isRange(control) ? 'end do' : 'end if'));
  // `cycle name` goes on to the next iteration of the innermost loop.
  const name = head.tokens.at(1) === ':' ? head.tokens.at(0) : '';
  const innermost = controls.findLastIndex(isRange);
  if (name) [heads[innermost], ends[innermost]] = [`${name}: ${heads[innermost]}`, `end do ${name}`];
  return { heads, ends: ends.reverse() };
}

/** The loops for an array assignment, in a block that `before` opens for their counters. `loop` goes between the two. */
export function arrayLoopLines({ counters, statement, reduction }: ArrayLoops): {
  before: string[];
  loop: OmpDirective;
  after: string[];
} {
  const heads = counters.map(({ name, first, last }) => `do ${name} = ${first}, ${last}`).reverse();
  return {
    before: [
      'block',
      `integer :: ${counters.map(({ name }) => name).join(', ')}`,
      ...(reduction?.start ? [reduction.start] : []),
    ],
    loop: directive(
      'teams distribute parallel do simd',
      collapseClause(counters.length),
      reduction && clause('reduction', [reduction.item], reduction.operator),
    ),
    after: [...indented([...heads, statement]), ...indented(heads.map(() => 'end do')).reverse()],
  };
}
