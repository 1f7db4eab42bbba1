import { LONGEST_MAPPED_VALUE } from './calls/own-imports.ts';
import { fold } from './names.ts';

/** Unlike a heading, a value keeps its punctuation: 10.1.11.1 is not 10.11.1.1. */
export const valueKey = (value: string) => fold(value).replaceAll(/\s+/g, ' ').trim();

export const isPattern = (name: string) => name.includes('*');

/** Takes each part at its first place, which never needs undoing. So no pattern is slow, as a regular expression can be. */
function fits(text: string, parts: string[]) {
  const [first = ''] = parts;
  const last = parts.at(-1) ?? '';
  if (!text.startsWith(first) || !text.endsWith(last)) return false;
  let end = first.length;
  for (const part of parts.slice(1, -1)) {
    const start = text.indexOf(part, end);
    if (start === -1) return false;
    end = start + part.length;
  }
  return end <= text.length - last.length;
}

/** Looks texts up among names, in which `*` stands for any text. Of two that are as specific, the earlier wins. */
export function nameTable<Meaning>(entries: (readonly [name: string, meaning: Meaning])[]) {
  const keyed = entries.map(([name, meaning]) => ({ key: valueKey(name), meaning }));
  const names = new Map(keyed.toReversed().map(({ key, meaning }) => [key, meaning]));
  const patterns = keyed
    .filter(({ key }) => isPattern(key))
    .map(({ key, meaning }) => ({
      parts: key.split(/\*+/),
      letters: key.replaceAll('*', '').length,
      meaning,
    }))
    .toSorted((one, other) => other.letters - one.letters);
  const keyOf = (text: string) => valueKey(text.slice(0, LONGEST_MAPPED_VALUE));

  return {
    exactly: (text: string) => names.get(keyOf(text)),
    /** No pattern stands for an empty cell. */
    byPattern(text: string) {
      const key = keyOf(text);
      return key === '' ? undefined : patterns.find(({ parts }) => fits(key, parts))?.meaning;
    },
  };
}
