import { expect, test } from 'vitest';
import { criteriaOf, BUILT_IN_SOURCES } from '#contract/catalogue/index.ts';
import en from '#resources/locales/en/fix-steps.json';
import fr from '#resources/locales/fr/fix-steps.json';

/** Their findings are listed under the opposite criterion. */
const MIRRORS = ['diskEncrypted', 'upToDate'];

test.each(Object.entries({ en, fr }))('every criterion has steps in %s', (_, { fixSteps }) => {
  const without = BUILT_IN_SOURCES.flatMap((source) =>
    criteriaOf(source).filter(({ id }) => !fixSteps[source][id]?.includes('\n')),
  );
  expect(without.map(({ id }) => id)).toEqual(MIRRORS);
});
