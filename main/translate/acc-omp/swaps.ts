// Finds the Fortran pointers and allocatables that change places or shape, in raw text. A name may only look the part.
import { STATEMENT_REST } from '../syntax/fortran-statements';

const POINTER_ASSIGNMENT = /=>(?<=(\w+)[ \t]*=>)[ \t]*(\w+)[ \t]*(?:[;!\r\n]|$)/g;
const MOVE = /move_alloc[ \t]*\([ \t]*(?:from[ \t]*=[ \t]*)?(\w+)[ \t]*,[ \t]*(?:to[ \t]*=[ \t]*)?(\w+)/gi;
const RESHAPING = new RegExp(
  String.raw`(?:deallocate|move_alloc)[ \t]*\(${STATEMENT_REST}|%[ \t]*\w+[ \t]*=(?!=)`,
  'gi',
);
const SUBROUTINE = /subroutine[ \t]+(\w+)[ \t]*\(([\w, \t]+)\)/gi;

const namesIn = (list: string): string[] =>
  list
    .toLowerCase()
    .split(',')
    .map((name) => name.trim());

/** The names that both give up their data and take over another's. */
function swappedIn(text: string): Set<string> {
  const moves = [
    ...Array.from(text.matchAll(POINTER_ASSIGNMENT), ([, pointer, target]) => namesIn(`${target},${pointer}`)),
    ...Array.from(text.matchAll(MOVE), ([, from, to]) => namesIn(`${from},${to}`)),
  ];
  const takers = new Set(moves.map(([, taker]) => taker));
  return new Set(moves.map(([giver]) => giver).filter((name) => takers.has(name)));
}

/** In lower case, with the arguments of the subroutines that swap theirs. */
export function swappedNamesIn(texts: readonly string[]): Set<string> {
  const names = new Set<string>();
  const swappers = new Map<string, boolean[]>();
  for (const text of texts.filter((one) => /=>|move_alloc/i.test(one))) {
    const own = swappedIn(text);
    own.forEach((name) => names.add(name));
    for (const [, name, list] of own.size > 0 ? text.matchAll(SUBROUTINE) : []) {
      const swaps = namesIn(list).map((dummy) => own.has(dummy));
      if (swaps.filter(Boolean).length > 1) swappers.set(name.toLowerCase(), swaps);
    }
  }
  if (swappers.size === 0) return names;
  const call = new RegExp(String.raw`call[ \t]+(${[...swappers.keys()].join('|')})[ \t]*\((.*)\)`, 'gi');
  for (const [, name, list] of texts.flatMap((text) => [...text.matchAll(call)]))
    namesIn(list).forEach((given, position) => swappers.get(name.toLowerCase())![position] && names.add(given));
  return names;
}

/** The components that may get new bounds, in lower case: those that are deallocated, moved, aimed or assigned whole. */
export function reshapedNamesIn(texts: readonly string[]): Set<string> {
  const statements = texts.flatMap((text) => text.match(RESHAPING) ?? []);
  return new Set(statements.join().toLowerCase().match(/\w+/g));
}
