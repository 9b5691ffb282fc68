/** Lower is better; undefined if the query's letters are not all there, in order. Both are in lower case. */
function score(text: string, query: string): number | undefined {
  const name = text.lastIndexOf('/') + 1;
  const whole = text.lastIndexOf(query);
  if (whole >= 0) return (text.startsWith(query, name) ? 0 : whole >= name ? 1000 : 2000) + text.length;
  let [first, at] = [-1, -1];
  for (const letter of query) {
    if (letter === ' ') continue;
    at = text.indexOf(letter, at + 1);
    if (at < 0) return undefined;
    if (first < 0) first = at;
  }
  return 3000 + 10 * (at - first) + text.length;
}

/** The best matches first: by the start of a name, then inside a name, then inside a path, then by scattered letters. */
export function bestMatches<Item>(
  items: readonly Item[],
  textOf: (item: Item) => string,
  typed: string,
): readonly Item[] {
  const query = typed.trim().toLowerCase();
  if (!query) return items;
  const found: [number, Item][] = [];
  for (const item of items) {
    const points = score(textOf(item).toLowerCase(), query);
    if (points !== undefined) found.push([points, item]);
  }
  return found.sort((a, b) => a[0] - b[0]).map(([, item]) => item);
}
