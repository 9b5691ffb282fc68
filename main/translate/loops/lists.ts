// A port is over before V8 has optimised most rules. These stand in for what is slow until then, such as `flatMap`.
import { addTo } from '../../lists';

/** One empty list for all. To V8, `[]` or a frozen list is another type than a list of objects, and would slow their code. */
export const NOTHING: readonly never[] = [undefined as never].slice(1);

/** Either list itself, if the other is empty. */
export function joined<Item>(first: readonly Item[], second: readonly Item[]): readonly Item[] {
  return first.length === 0 ? second : second.length === 0 ? first : first.concat(second);
}

/** Like `flatMap`, but a sole list that is not empty is not copied. */
export function flatMapped<Item, Part>(
  items: readonly Item[],
  partsOf: (item: Item, index: number) => readonly Part[],
): readonly Part[] {
  let first: readonly Part[] = NOTHING;
  let all: Part[] | undefined;
  for (let index = 0; index < items.length; index++) {
    const parts = partsOf(items[index], index);
    if (first.length === 0) first = parts;
    else for (let at = 0; at < parts.length; at++) (all ??= first.slice()).push(parts[at]);
  }
  return all ?? first;
}

export function withoutRepeats<Item>(items: readonly Item[]): readonly Item[] {
  return items.length < 2 ? items : items.filter((item, at) => items.indexOf(item) === at);
}

export function groupBy<Item, Key>(items: readonly Item[], keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (let at = 0; at < items.length; at++) {
    const key = keyOf(items[at]);
    addTo(groups, key, items[at]);
  }
  return groups;
}

export function named<Item extends { name: string }>(items: readonly Item[], name: string): Item | undefined {
  for (let at = 0; at < items.length; at++) if (items[at].name === name) return items[at];
  return undefined;
}

/** Adds an item, or puts it in the place of the one that has its name. */
export function putNamed<Item extends { name: string }>(items: Item[], item: Item): void {
  const known = named(items, item.name);
  items[known ? items.indexOf(known) : items.length] = item;
}
