export function groupBy<Item, Key>(items: Item[], keyFor: (item: Item) => Key): Map<Key, [Item, ...Item[]]> {
  const groups = new Map<Key, [Item, ...Item[]]>()
  for (const item of items) {
    const key = keyFor(item)
    if (!groups.get(key)?.push(item)) groups.set(key, [item])
  }
  return groups
}
