/** Adds a value to the list that a key has. */
export function addTo<Key, Value>(lists: Map<Key, Value[]>, key: Key, value: Value): void {
  const list = lists.get(key);
  if (list) list.push(value);
  else lists.set(key, [value]);
}

/** Works out the answer for each key once. One that is asked for meanwhile is undefined, which ends a circular search. */
export function remembered<Value>(find: (key: string) => Value): (key: string) => Value {
  const known = new Map<string, Value>();
  return (key) => {
    const value = known.get(key);
    if (value !== undefined || known.has(key)) return value as Value;
    known.set(key, undefined as Value);
    try {
      known.set(key, find(key));
    } catch (error) {
      known.delete(key);
      throw error;
    }
    return known.get(key) as Value;
  };
}
