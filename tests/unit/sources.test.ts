import { existsSync } from 'node:fs';
import { createInstance } from 'i18next';
import { beforeAll, describe, expect, test } from 'vitest';
import {
  catalogue,
  BUILT_IN_SOURCES,
  sourcesIn,
  type Source,
  type SourceId,
} from '#contract/catalogue/index.ts';
import { wordCapCause, wordLoss, wordReason } from '#contract/explanation-words.ts';
import { TRANSLATION_OPTIONS } from '#contract/own-words.ts';
import en from '#resources/locales/en.ts';
import fr from '#resources/locales/fr.ts';
import { explainDays } from '#server/features/explanations/explain-days.ts';
import { summariseSources } from '#server/outputs/reports/data/sources.ts';
import { Sheet } from '#server/outputs/reports/pdf/sheet.ts';
import { drawSources } from '#server/outputs/reports/sections/sources.ts';
import { createCalendar } from '#server/platform/time/calendar.ts';
import { translator } from '#server/platform/translation/translate.ts';
import { withCatalogueAdditions } from '#server/scoring/additions.ts';
import { defaultModel } from '#server/scoring/default-model.ts';
import { rateMeasure, shareMeasure } from '#server/scoring/measures.ts';
import { scoreDay } from '#server/scoring/score-day.ts';
import { textOf } from '#tests/support/pdf.ts';
import { missingWords, strayNames } from '#tests/support/source-faults.ts';
import { agent, AS_OF, daysAgo, levelsOf, times } from './scoring/facts.ts';

function i18nOf(lng: string, translation: object) {
  const resources = { [lng]: { translation: structuredClone(translation) } };
  const i18n = createInstance({ ...TRANSLATION_OPTIONS, lng, resources, initAsync: false });
  void i18n.init();
  return i18n;
}

describe.each(BUILT_IN_SOURCES)('%s', (source) => {
  test.each(Object.entries({ en, fr }))('has all its words in %s', (language, words) => {
    expect(missingWords(i18nOf(language, words), source)).toEqual([]);
  });

  test('has a module and pages', () => {
    const { slug } = catalogue[source];
    const files = [`server/connectors/${slug}/module.ts`, `renderer/features/integrations/${slug}/pages.tsx`];
    expect(files.filter((file) => !existsSync(file))).toEqual([]);
  });
});

describe('no source is named outside its own files', () => {
  test('in the project', () => {
    const files = import.meta.glob<string>(
      [
        '/{contract,main,preload,renderer,server}/**/*.{ts,tsx}',
        // The lists of all sources, which do not compile with one missing.
        '!/contract/catalogue/{index,types}.ts',
        '!/renderer/shared/sources/source-icons.ts',
        '!/server/connectors/any-source.ts',
        // The v1 protocol's details call is about two given sources.
        '!/server/outputs/dashboard/details.ts',
        '!/renderer/features/details/figure-tables.tsx',
        // A policy for every table, without which it does not compile.
        '!/server/api/access/row-policies.ts',
        // The released app knows only these five.
        '!/server/host/released-app/adapter.ts',
        // The demo tells a story about these five.
        '!/server/host/demo/**',
      ],
      { eager: true, query: '?raw', import: 'default' },
    );
    expect(Object.keys(files)).toContain('/server/scoring/score.ts');
    expect(strayNames(files)).toEqual([]);
  });

  test.each([
    ["source === 'fortinet'", 'fortinet', 'fortinet'],
    ['model.manualEntries', 'manualEntries', 'manual-entries'],
    ['t(`criteria.dnsFilter.${id}`)', 'dnsFilter', 'dnsfilter'],
    ["category === 'up-to-date'", 'up-to-date', 'sentinelone'],
  ])('the check finds %s', (code, name, slug) => {
    const files = { '/server/a.ts': code, [`/server/connectors/${slug}/a.ts`]: code };
    expect(strayNames(files)).toEqual([`/server/a.ts names ${name}`]);
  });
});

describe('a sixth source', () => {
  const DOORS = 'doorLocks' as SourceId;
  const locks = { id: 'locks', kind: 'share', population: 'locks', progress: 'quiet_days' } as const;
  const openings = { ...locks, id: 'openings', kind: 'rate', population: null, per: 1000 } as const;
  const entry: Source = {
    kind: 'vendor',
    slug: 'doorlocks',
    listsCategoryScores: false,
    figures: ['locks'],
    capCause: 'masterKey',
    scoringWeight: 35,
    categories: [
      {
        id: 'doors',
        awareness: 0,
        compliance: 10,
        experience: 0,
        criteria: [
          // SentinelOne has a share of the same id.
          { id: 'critical', weight: -1, unit: locks },
          { id: 'forced', weight: -0.5, unit: openings },
        ],
      },
    ],
  };
  const i18n = i18nOf('en', en);
  i18n.addResources('en', 'translation', {
    'sources.doorLocks': 'Door locks',
    'fixes.subjects.doorLocks': 'Door',
    'capCauses.masterKey': 'A lost master key',
    'report.figures.locks': 'Locks',
    'categories.doorLocks.doors': 'Doors',
    'criteria.doorLocks.critical': 'Flat battery',
    'criteria.doorLocks.forced': 'Forced door',
    'why.shares.doorLocks.critical': '{{count}} of {{of}} locks have a flat battery',
    'units.locks.extent': '{{number}} of {{of}} locks',
    'units.openings.state': '{{name}}: {{count}} in 1,000 openings',
    'units.openings.extent': '{{rate}} per 1,000 openings',
    'populations.locks.changed': '{{name}}: now of {{after}} locks, not {{before}}',
  });
  const t = i18n.getFixedT('en');
  const calendar = createCalendar('UTC');
  const fiveSources = defaultModel();

  beforeAll(() => {
    catalogue[DOORS] = entry;
    return () => delete catalogue[DOORS];
  });

  const { sentinelOne } = levelsOf({ agents: times(40, agent) });
  const doors = ({ flat = 20, of = 100, forced = 8, cap = 100, at = AS_OF } = {}) => ({
    measures: { critical: shareMeasure(flat, of), forced: rateMeasure(forced, 2000, 0.004) },
    cap,
    figures: { locks: of },
    arrivedAt: at.toISOString(),
  });

  function dayOf(reading?, model = withCatalogueAdditions(fiveSources)) {
    const readings = { sentinelOne: { ...sentinelOne, arrivedAt: AS_OF.toISOString() }, [DOORS]: reading };
    const [record] = scoreDay(model, [{ hotelId: 1, isVisible: true, readings, questBonuses: 0 }], AS_OF);
    return { ...record, model, hotelName: 'H', day: '2026-03-31', writtenAt: AS_OF };
  }
  const explain = (earlier, later) => explainDays(earlier, later, 'overall', calendar);
  const reasons = (earlier, later) => explain(earlier, later).changes.map((reason) => wordReason(t, reason));

  test('is scored, goes stale and caps', () => {
    // It keeps 0.8 * 0.75 of its half of the points, beside a faultless SentinelOne.
    expect(dayOf(doors())).toMatchObject({ overall: expect.closeTo(80), coverage: 100 });
    expect(dayOf(doors({ at: daysAgo(3) }))).toMatchObject({ staleSources: [DOORS], coverage: 50 });
    expect(dayOf(doors({ cap: 60 })).overall).toBe(60);
  });

  test('has its losses worded in its own units', () => {
    const { losses, sources } = explain(undefined, dayOf(doors()));
    expect(sources.map(({ source }) => source)).toEqual(['sentinelOne', DOORS]);
    expect(losses.map((loss) => wordLoss(t, loss))).toEqual([
      'Forced door: 4 in 1,000 openings',
      '20 of 100 locks have a flat battery',
    ]);
  });

  test.each([
    [{ flat: 10 }, '10 of 100 locks have a flat battery (before: 20)'],
    [{ of: 200 }, 'Flat battery: now of 200 locks, not 100'],
    [{ forced: 12 }, 'Forced door: 6 in 1,000 openings (before: 4)'],
  ])('has a change to %o worded in its own units', (change, words) => {
    expect(reasons(dayOf(doors()), dayOf(doors(change)))).toEqual([words]);
  });

  test('enters and leaves as a source, beside a model that lacks it', () => {
    const [without, withIt] = [dayOf(undefined, fiveSources), dayOf(doors())];
    expect(reasons(without, withIt)).toEqual(['Door locks now has data, and counts']);
    expect(reasons(withIt, without)).toEqual(['Door locks no longer has data, and does not count']);
  });

  test("has its own cap cause, and a source with none borrows no other's", () => {
    expect(
      ([DOORS, 'sentinelOne', 'threatSpikeLabs', 'fortinet'] as const).map((id) => wordCapCause(t, id)),
    ).toEqual([
      'A lost master key',
      'Live ransomware',
      'An intrusion in the last 7 days',
      'A serious incident',
    ]);
  });

  test('is reported with its own figures and units', async () => {
    const { model, readings, day } = dayOf(doors());
    const sources = summariseSources({ at: AS_OF, model, readings: new Map([[1, readings]]) }, calendar);
    const sheet = Object.assign(new Sheet('en', AS_OF, translator), { t });
    drawSources(sheet, { sources, days: [], period: { last: day }, hotel: {} } as never);
    const text = await textOf(await sheet.finish('Report'));
    for (const words of ['100 Locks', 'Flat battery 20 of 100 locks', 'Forced door 4 per 1,000 openings'])
      expect(text).toContain(words);
  });

  test('is summed in the same place whatever the order of the keys', () => {
    const model = { zebra: {}, ...defaultModel(), apple: {} };
    const reversed = Object.fromEntries(Object.entries(model).toReversed());
    for (const each of [model, reversed])
      expect(sourcesIn(each)).toEqual([...BUILT_IN_SOURCES, 'apple', DOORS, 'zebra']);
  });

  test('fails the check of its words until it has them all', () => {
    expect(missingWords(i18nOf('en', en), DOORS)).toEqual(
      expect.arrayContaining([
        'capCauses.masterKey',
        'units.openings.state',
        'why.shares.doorLocks.critical',
      ]),
    );
    expect(missingWords(i18n, DOORS)).toEqual([]);
  });

  test('is refused where the catalogue lacks it, or one of its criteria', () => {
    const loss = { source: 'lifts' as SourceId, criterion: 'stuck', points: 1 };
    expect(() => wordLoss(t, loss)).toThrow('The source lifts is not in the catalogue');

    const model = defaultModel();
    model[DOORS].categories[0].criteria.push({ id: 'ajar', weight: -1 });
    const ajar = { ...doors(), measures: { ajar: shareMeasure(1, 2) } };
    expect(() => explain(dayOf(doors(), model), dayOf(ajar, model))).toThrow(
      'doorLocks.ajar is not in the catalogue',
    );
  });
});
