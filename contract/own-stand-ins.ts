// What stands in for an admin's words that a reader lacks, since they are new or could not be loaded.
import { isOwn, pidOfOwn } from './catalogue/own-sources.ts';
import type { Translate } from './explanation-words.ts';

/** For a missing key of `ownWords`, and undefined for any other. */
export function standInFor(t: Translate, key: string): string | undefined {
  const parts = key.split('.');
  const source = parts.find(isOwn);
  if (!source) return undefined;
  if (parts[0] === 'sources') return t('ownWords.someSource', { number: pidOfOwn(source) });
  if (parts[0] === 'fixSteps') return t('ownWords.noSteps');
  if (parts.at(-1) === source) return t('ownWords.subject');
  return t('ownWords.someCheck', { number: key.split('-').at(-1) });
}
