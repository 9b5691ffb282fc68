// In a `simd` loop, GCC 12 miscompiles a choice between references to a lane's own values, as `std::max` makes.
import { wordsOf } from './expressions';
import type { Access, Procedure } from './model';

const DEEPEST_CALL = 6;
/** How many arguments each takes in the form that has no comparison of its own. */
export const STANDARD_CHOOSERS = new Map([
  ['max', 2],
  ['min', 2],
  ['clamp', 3],
]);

function returnsEitherReference({ parameters, body }: Procedure): boolean {
  const isReference = (word: string): boolean => parameters.some((one) => one?.refers && one.name === word);
  const returns = body.descendants.flatMap(({ jump, expression }) => (jump && expression ? [wordsOf(expression)] : []));
  const isChoice = (words: string[]): boolean =>
    words.some((word, at) => word === ':' && isReference(words[at - 1]) && isReference(words[at + 1]));
  return returns.some(isChoice) || returns.filter((words) => words.length === 2 && isReference(words[1])).length > 1;
}

const known = new WeakMap<Procedure, boolean>();

function holdsChoice(callee: Procedure, depth: number): boolean {
  if (!known.has(callee)) {
    // This ends a recursion.
    known.set(callee, false);
    const isChoice = (access: Access): boolean => access.mode === 'call' && choosesReference(access, callee, depth + 1);
    known.set(callee, returnsEitherReference(callee) || callee.body.allAccesses.some(isChoice));
  }
  return known.get(callee)!;
}

/** Whether a call may make such a choice, itself or in what it calls. */
export function choosesReference(
  { name, tokens, at, arguments: given }: Access,
  caller: Procedure,
  depth = 0,
): boolean {
  if (caller.language !== 'c') return false;
  const callee = tokens.at(at - 2) === 'std' ? undefined : caller.callee(name);
  if (callee) return depth < DEEPEST_CALL && holdsChoice(callee, depth);
  return (STANDARD_CHOOSERS.has(name) || name === 'minmax') && given!.length > 1;
}
