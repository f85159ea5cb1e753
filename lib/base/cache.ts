import QuickLRU from 'quick-lru';

/** Remembers results by key. It keeps at least the `size` most recently used, and at most twice as many. */
export function boundedCache<Value>(size: number): (key: string, make: () => Value) => Value {
  const recent = new QuickLRU<string, Value>({ maxSize: size });
  return (key, make) => {
    if (recent.has(key)) return recent.get(key) as Value;
    const made = make();
    recent.set(key, made);
    return made;
  };
}

/** Works a result out once for each object that is given first, and keeps it for as long as that object lives. */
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

let lastId = 0;
const idOf = oncePer((_owner: object) => ++lastId);

/** A bounded cache whose key is the identity of one object and the JSON of some inputs. */
export function recentCache<Value>(size: number): (owner: object, inputs: unknown, make: () => Value) => Value {
  const recent = boundedCache<Value>(size);
  return (owner, inputs, make) => recent(`${idOf(owner)} ${JSON.stringify(inputs)}`, make);
}
