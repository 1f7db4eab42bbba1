// Admins' names for their sources join the translations, so that whatever words a source words theirs too.
import type { NamedSource } from './calls/source-names.ts';

export const OWN_WORDS = 'own';

/** What every i18next instance is started with. */
export const TRANSLATION_OPTIONS = {
  // An own source's id has a colon.
  nsSeparator: false,
  fallbackNS: OWN_WORDS,
  // React escapes what it renders, and all else is plain text.
  interpolation: { escapeValue: false, defaultVariables: { ownBrace: '{', ownDollar: '$' } },
} as const;

/** Keeps i18next from reading `{{…}}` or `$t(…)` in an admin's text. */
const literal = (text: string) =>
  text.replaceAll(/[{$]/g, (sign) => (sign === '{' ? '{{ownBrace}}' : '{{ownDollar}}'));

const byId = <Item extends { id: string }, Words>(items: Item[], wordsOf: (item: Item) => Words) =>
  Object.fromEntries(items.map((item) => [item.id, wordsOf(item)]));

/** The namespace `OWN_WORDS`, which is the same in every language. */
export function ownWords(sources: NamedSource[]) {
  const checkNames = byId(sources, ({ checks }) => byId(checks, ({ name }) => literal(name)));
  return {
    sources: byId(sources, ({ name }) => literal(name)),
    categories: checkNames,
    criteria: checkNames,
    fixSteps: byId(sources, ({ checks }) =>
      byId(checks, ({ steps }) => literal(steps) || '$t(ownWords.noSteps)'),
    ),
    fixes: { subjects: byId(sources, () => '$t(ownWords.subject)') },
  };
}
