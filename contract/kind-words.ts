import { entryOf, type SourceId } from './catalogue/index.ts';

/** The keys to give `t` for a text that a kind of source may word its own way, as one with no sites or syncs must. */
export const keysFor = (source: SourceId, key: string) => [`byKind.${entryOf(source).kind}.${key}`, key];
