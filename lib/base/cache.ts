const ids = new WeakMap<object, number>();
let lastId = 0;

function idOf(owner: object): number {
  if (!ids.has(owner)) ids.set(owner, ++lastId);
  return ids.get(owner) as number;
}

/** Remembers the last few results, each by the identity of one object and the JSON of some inputs. */
export function recentCache<Value>(size: number): (owner: object, inputs: unknown, make: () => Value) => Value {
  const recent = new Map<string, Value>();
  return (owner, inputs, make) => {
    const key = idOf(owner) + JSON.stringify(inputs);
    const value = recent.has(key) ? (recent.get(key) as Value) : make();
    recent.delete(key);
    recent.set(key, value);
    if (recent.size > size) recent.delete(recent.keys().next().value as string);
    return value;
  };
}

/** Works a result out once for each object that is given first. */
export function oncePer<Owner extends object, Rest extends unknown[], Value>(
  make: (owner: Owner, ...rest: Rest) => Value,
): (owner: Owner, ...rest: Rest) => Value {
  const results = new WeakMap<Owner, Value>();
  return (owner, ...rest) => {
    const known = results.get(owner);
    if (known !== undefined) return known;
    const made = make(owner, ...rest);
    results.set(owner, made);
    return made;
  };
}
