import { createInstance } from 'i18next';
import { describe, expect, test } from 'vitest';
import { createOwnSource, NEW_CHECK } from '#contract/calls/own-sources.ts';
import { SOURCE_TEMPLATE_IDS, sourceFromTemplate } from '#contract/own-source-templates.ts';
import en from '#resources/locales/en.ts';
import fr from '#resources/locales/fr.ts';

describe.each(Object.entries({ en, fr }))('in %s', async (lng, translation) => {
  const t = await createInstance().init({ lng, resources: { [lng]: { translation } } });
  const checksOf = (id) =>
    createOwnSource.body.parse(sourceFromTemplate(id, t)).checks.map((check) => ({ ...NEW_CHECK, ...check }));

  test.each(SOURCE_TEMPLATE_IDS)('%s is a valid source, with all its words, whose checks count', (id) => {
    expect(JSON.stringify(sourceFromTemplate(id, t))).not.toContain('sourceTemplates.');
    const values = checksOf(id).map((check) => check.awareness + check.compliance + check.experience);
    expect(values).not.toEqual([]);
    expect(values).not.toContain(0);
  });

  test('training keeps names, and a phishing drill none', () => {
    expect(checksOf('training').map((check) => check.counts_only)).toEqual([false]);
    expect(checksOf('phishing').map((check) => check.counts_only)).toEqual([true, true, true]);
  });
});
