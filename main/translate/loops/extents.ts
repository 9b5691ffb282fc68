import { wordsOf } from './expressions';
import { type Access, holdsJump, type Step } from './model';
import { Polynomial } from './polynomial';
import { type Interval, Subscripts } from './subscripts';

/** Whether the access happens in every iteration of the loops round it, so that all its subscripts are valid. */
function isUnconditional({ step }: Access, steps: readonly Step[]): boolean {
  if (step.expression && wordsOf(step.expression).some((word) => /^(?:\?|&&|\|\|)$/.test(word))) return false;
  for (let inner = step; !steps.includes(inner) && inner.parent; inner = inner.parent) {
    if (inner.parent.kind === 'branch' || holdsJump(inner.parent)) return false;
  }
  return true;
}

/** Whether an access is `*p`, or a member behind `p->` that lies in the object itself. */
function isToFirst({ tokens, at, path, name, leaf, subscripts }: Access): boolean {
  if (path === name)
    return tokens.at(at - 1) === '*' && subscripts.length === 0 && !/^(?:\+\+|--)$/.test(tokens.at(at + 1));
  const isDirect = tokens.at(at + 1) === '->' && tokens.at(at + 3) !== '->';
  return isDirect && (leaf?.shape === 'scalar' || leaf?.shape === 'array');
}

/** Whether the statements are sure to use what a C pointer points to, and use nothing beyond it. */
export function usesOnlyFirst(accesses: readonly Access[], steps: readonly Step[]): boolean {
  return (
    accesses.every((access) => !access.whole && isToFirst(access)) &&
    accesses.some((access) => isUnconditional(access, steps))
  );
}

/** The section of a C pointer that the statements reach, as `[first:count]`; undefined if it cannot be worked out. */
export function extentOf(accesses: readonly Access[], steps: readonly Step[]): string | undefined {
  const subscripts = new Subscripts(steps);
  const intervals = accesses.map((access) =>
    access.opaque || !access.subscripts[0] ? undefined : subscripts.intervalOf(access.subscripts[0], access.step),
  );
  const certain = intervals.filter((_, position) => isUnconditional(accesses[position], steps));
  if (intervals.includes(undefined)) return undefined;
  const covers = (end: keyof Interval, direction: number): Interval | undefined =>
    certain.find((candidate) =>
      intervals.every((other) => {
        const margin = candidate![end].minus(other![end]);
        return margin.size === 0 || margin.sign === direction;
      }),
    );
  const [least, most] = [covers('least', -1)?.least, covers('most', 1)?.most];
  return least && most && `[${least}:${most.minus(least).plus(Polynomial.ONE)}]`;
}
