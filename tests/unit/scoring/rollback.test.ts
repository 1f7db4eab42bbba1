import fc from 'fast-check';
import { expect, test } from 'vitest';
import { criteriaOf, BUILT_IN_SOURCES } from '#contract/catalogue/index.ts';
import { wordDifference } from '#contract/weight-words.ts';
import { withCoreWeights, withCriterionWeights, withExpectedSources } from '#server/engine/weights/edits.ts';
import { translator } from '#server/platform/translation/translate.ts';
import { defaultModel } from '#server/scoring/default-model.ts';
import { differencesBetween } from '#server/scoring/differences.ts';
import { planRollback } from '#server/scoring/rollback.ts';

const group = (id, name, { compliance = 10, weight = 1 } = {}) => ({
  id,
  name,
  awareness: 10,
  compliance,
  experience: 10,
  criteria: [{ id, weight }],
});
function withGroups(...categories) {
  const model = defaultModel();
  return { ...model, manualEntries: { ...model.manualEntries, categories } };
}
const inWords = (differences, language = 'en') =>
  differences.map((one) => wordDifference(translator(language), one));

const percent = fc.integer({ min: 0, max: 100 });
const anyEdit = fc.oneof(
  fc.tuple(fc.constantFrom(...BUILT_IN_SOURCES), percent).map(
    ([source, api_scoring_weight]) =>
      (model) =>
        withCoreWeights(model, source, { api_scoring_weight }),
  ),
  fc.tuple(fc.constantFrom(...criteriaOf('fortinet')), percent).map(
    ([{ id }, weight]) =>
      (model) =>
        withCriterionWeights(model, 'fortinet', { [id]: -weight / 100 }),
  ),
  percent.map(
    (awareness) => (model) =>
      withCoreWeights(model, 'sentinelOne', {
        scores_weights: { scores_weight: [{ category: 'up-to-date', awareness }] },
      }),
  ),
  fc.subarray([...BUILT_IN_SOURCES]).map((sources) => (model) => withExpectedSources(model, sources)),
);

test('rolling back every edit, newest first, gives the first model again', () => {
  fc.assert(
    fc.property(fc.array(anyEdit), (edits) => {
      const versions = [defaultModel()];
      for (const edit of edits) versions.push(edit(versions.at(-1)));
      let model = versions.at(-1);
      for (let index = edits.length; index > 0; index--) {
        const plan = planRollback(model, differencesBetween(versions[index - 1], versions[index]));
        expect(plan).toMatchObject({ edited_since: [], kept: [] });
        model = plan.model;
        expect(model).toStrictEqual(versions[index - 1]);
      }
    }),
    { seed: 43, numRuns: 40 },
  );
});

test("a manual group's values follow it through a renaming, and one that is deleted stays so", () => {
  const before = withGroups(group('a', 'Training'), group('b', 'Locks'));
  const after = withGroups(
    group('a', 'Training', { compliance: 50 }),
    group('b', 'Locks', { compliance: 0 }),
  );
  const today = withGroups(group('a', 'Courses', { compliance: 50 }), group('c', 'Locks', { compliance: 0 }));

  const { model, restores, kept } = planRollback(today, differencesBetween(before, after));
  expect(model).toEqual(withGroups(group('a', 'Courses'), group('c', 'Locks', { compliance: 0 })));
  expect(restores).toMatchObject([{ name: 'Courses', from: 50, to: 10 }]);
  expect(kept).toMatchObject([{ category: 'b' }]);
});

test('what decides the meaning of ticks is told in words, and never rolled back', () => {
  const after = withGroups(group('a', 'Courses', { weight: -1 }), group('c', 'Badges'));
  const change = differencesBetween(withGroups(group('a', 'Training'), group('b', 'Locks')), after);
  expect(inWords(change)).toEqual([
    'Manual entries · Training: renamed “Courses”',
    'Manual entries · Courses: now costs points when on, instead of when off',
    'Manual entries · Badges: created (A 10, C 10, E 10)',
    'Manual entries · Locks: deleted (A 10, C 10, E 10)',
  ]);
  expect(planRollback(after, change)).toEqual({ model: after, restores: [], edited_since: [], kept: change });
});

test('what an update of the product added is listed, and outlasts the rollback of an earlier edit', () => {
  const { dnsFilter: _, ...first } = defaultModel();
  const [added] = first.fortinet.categories[0].criteria.splice(-1);
  const edited = withCoreWeights(first, 'fortinet', { api_scoring_weight: 3 });
  const updated = withCoreWeights(defaultModel(), 'fortinet', { api_scoring_weight: 3 });

  expect(differencesBetween(edited, updated)).toMatchObject([
    { kind: 'criterion_added', criterion: added.id },
    { kind: 'source_added', source: 'dnsFilter' },
  ]);
  expect(planRollback(updated, differencesBetween(first, edited)).model).toEqual(defaultModel());
});

test("numbers are written in the reader's language", () => {
  const edited = withCriterionWeights(defaultModel(), 'threatSpikeLabs', { dataLeakage: -0.25 });
  expect(inWords(differencesBetween(defaultModel(), edited), 'fr')[0]).toMatch(/: de -0,8 à -0,25$/);
});
