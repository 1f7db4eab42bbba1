import { expect, test } from 'vitest';
import { withCoreWeights, withCriterionWeights, withExpectedSources } from '#server/engine/weights/edits.ts';
import { withCatalogueAdditions } from '#server/scoring/additions.ts';
import { namedSources } from '#server/scoring/coverage.ts';
import { defaultModel } from '#server/scoring/default-model.ts';
import { scoreDay } from '#server/scoring/score-day.ts';

const NOW = new Date('2026-06-17T12:00:00Z');
const reading = { measures: {}, cap: 100, figures: {}, arrivedAt: NOW.toISOString() };

function recordOf(named, sources) {
  const readings = Object.fromEntries(sources.map((source) => [source, reading]));
  const hotel = { hotelId: 1, isVisible: true, questBonuses: 0, readings };
  return scoreDay(withExpectedSources(defaultModel(), named), [hotel], NOW)[0];
}

test('a named source that no hotel has lowers coverage, and leaves the score alone', () => {
  const { overall, coverage } = recordOf([], ['sentinelOne']);
  expect(coverage).toBe(100);
  expect(recordOf(['sentinelOne', 'dnsFilter'], ['sentinelOne'])).toMatchObject({
    overall,
    coverage: (100 * 35) / 55,
    provisional: true,
  });
});

test('every fresh source counts towards coverage, named or not, up to 100%', () => {
  expect(recordOf(['sentinelOne', 'dnsFilter'], ['sentinelOne', 'fortinet']).coverage).toBe((100 * 50) / 55);
  expect(recordOf(['sentinelOne', 'fortinet'], ['sentinelOne', 'dnsFilter']).coverage).toBe(100);
});

test('edits of the weights and upgrades keep the named sources', () => {
  let model = withExpectedSources(defaultModel(), ['fortinet']);
  model = withCoreWeights(model, 'fortinet', { api_scoring_weight: 5 });
  model = withCriterionWeights(model, 'fortinet', { alert: -1 });
  expect(namedSources(withCatalogueAdditions(model))).toEqual(['fortinet']);
});

test('naming none gives the model back as it was, so that it makes no new version', () => {
  const named = withExpectedSources(defaultModel(), ['fortinet']);
  expect(withExpectedSources(named, [])).toStrictEqual(defaultModel());
});
