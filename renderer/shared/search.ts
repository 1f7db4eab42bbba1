import { fold } from '#contract/names.ts';

/** Whether one of the texts holds what was typed, whatever its case, accents and apostrophes. */
export function matchesSearch(search: string, texts: (string | null | undefined)[]): boolean {
  const wanted = fold(search.trim());
  return texts.some((text) => fold(text ?? '').includes(wanted));
}

/**
 * A search for the items that hold every word typed: exact matches first, then those that begin with it.
 * The texts are folded once, since it runs at every key.
 */
export function createFinder<Item>(items: Item[], textsOf: (item: Item) => string[]) {
  const index = items.map((item) => ({ item, texts: textsOf(item).map(fold) }));
  return (search: string): Item[] => {
    const wanted = fold(search.trim());
    if (!wanted) return items;
    const words = wanted.split(/\s+/);
    const closeness = (texts: string[]) =>
      Number(texts.includes(wanted)) + Number(texts.some((text) => text.startsWith(wanted)));
    return index
      .filter(({ texts }) => words.every((word) => texts.some((text) => text.includes(word))))
      .toSorted((a, b) => closeness(b.texts) - closeness(a.texts))
      .map(({ item }) => item);
  };
}
