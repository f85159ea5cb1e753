/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, [Item, ...Item[]]> {
  const groups = new Map<Key, [Item, ...Item[]]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** The item with the lowest score. Later scores break ties, and then the earlier item wins. */
export function minBy<Item>(items: Iterable<Item>, scoresOf: (item: Item) => number[]): Item | undefined {
  let best: { item: Item; scores: number[] } | undefined;
  for (const item of items) {
    const scores = scoresOf(item);
    if (!best || isLower(scores, best.scores)) best = { item, scores };
  }
  return best?.item;
}

function isLower(scores: number[], others: number[]): boolean {
  const first = scores.findIndex((score, i) => score !== others[i]);
  return (scores[first] ?? 0) < (others[first] ?? 0);
}

export const unique = <Item>(items: Iterable<Item>): Item[] => [...new Set(items)];

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** JSON with its keys in order, so that equal values give equal text. */
export function canonicalJson(value: unknown): string {
  return JSON.stringify(value, (_key, item: unknown) =>
    isRecord(item) ? Object.fromEntries(Object.entries(item).sort(([a], [b]) => (a < b ? -1 : 1))) : item,
  );
}
