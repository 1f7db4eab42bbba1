import i18next, { t } from 'i18next';
import { describe, expect, test, vi } from 'vitest';
import { wordFinding } from '#contract/finding-words.ts';
import { wordSteps } from '#contract/jobs.ts';
import { standInFor } from '#contract/own-stand-ins.ts';
import { OWN_WORDS, ownWords, TRANSLATION_OPTIONS } from '#contract/own-words.ts';
import { faultOf } from '#renderer/features/disputes/words.ts';
import { heatParts } from '#renderer/features/hotels/heat-parts.ts';
import { remarksOn, wordContext } from '#renderer/features/tasks/words.ts';
import { detailOf, tallyOf } from '#renderer/shared/finding-detail.ts';
import { firstNames } from '#renderer/shared/sources/source-names.ts';
import en from '#resources/locales/en.ts';
import fr from '#resources/locales/fr.ts';

// Numbers are formatted beside dates, so the API client loads, and it looks for its bridge.
vi.hoisted(() => vi.stubGlobal('window', { hotelPosture: {} }));
vi.unstubAllGlobals();

const AWKWARD = '<b>{{count}} {{subject}} $t(common.delete) a.b:c';
const checks = [
  { id: 'share-1', name: AWKWARD, steps: 'Remind them.\r\n\r\n Ask again.\n', is_deleted: false },
  { id: 'open-2', name: 'Critical', steps: '', is_deleted: false },
];
const training = {
  id: 'custom:3',
  name: 'Training',
  stale_after_days: 45,
  is_deleted: false,
  checks,
} as const;

await i18next.init({
  ...TRANSLATION_OPTIONS,
  lng: 'en',
  fallbackLng: 'en',
  resources: { en: { translation: en, [OWN_WORDS]: ownWords([training]) }, fr: { translation: fr } },
});

const share = { source: 'custom:3', criterion: 'share-1' } as const;
const open = { source: 'custom:3', criterion: 'open-2' } as const;

describe('a finding of an own source', () => {
  test("has the admin's text as it is, and no fault is “on” a person", () => {
    expect(wordFinding(t, { ...share, subject: 'Ana', detail: '' })).toBe(`${AWKWARD}: Ana`);
  });

  test('has steps with no empty one, and ours where the admin gave none', () => {
    const job = { key: '', rows: [] };
    expect(wordSteps(t, { ...job, ...share })).toEqual(['Remind them.', 'Ask again.']);
    expect(wordSteps(i18next.getFixedT('fr'), { ...job, ...open })[0]).toMatch(/^Corrigez/);
  });

  test.each([
    [{ ...share, detail: '12 / 1040', count: 12 }, '12 of 1,040 failed', 12],
    [{ ...open, detail: '7', count: 7 }, '7 open', 7],
    [{ ...open, detail: '{"host":"PC-1","port":443}', count: null }, '{"host":"PC-1","port":443}', null],
  ])('%j reads %j', (finding, worded, tally) => {
    expect(detailOf(finding)).toBe(worded);
    expect(wordContext({ ...finding, since: '2026-03-02' })).toBe(worded);
    expect(tallyOf(finding)).toBe(tally);
    const { count: _, ...dispute } = { ...finding, subject: '' };
    expect(faultOf(t, dispute).split(' · ').at(-1)).toBe(worded);
  });

  test.each([
    [
      { state: 'waiting', claimed: { by: 'Sam', at: '2026-03-02T10:00:00Z' } },
      /^Waiting for the next import/,
    ],
    [{ state: 'closed', closed_as: 'unlinked' }, /^Its results or its check were removed/],
    [{ state: 'closed', closed_as: 'fixed' }, /^Fixed/],
  ])('in a task, %j names no sync and no site', (fields, remark) => {
    expect(remarksOn({ ...share, ...fields })[0].text).toMatch(remark);
  });
});

test.each([
  ['sources.custom:9', 'Own source 9'],
  ['criteria.custom:9.share-14', 'Check 14'],
  ['categories.custom:9.open-15', 'Check 15'],
  ['fixes.subjects.custom:9', 'Subject'],
  ['fixSteps.custom:9.share-14', en.ownWords.noSteps],
  ['sources.fortinet', undefined],
])('without the names, %s is %j', (key, standIn) => {
  expect(standInFor(t, key)).toBe(standIn);
});

test('a long list of names is cut, with the rest counted', () => {
  expect(firstNames('a b c d e'.split(' '))).toBe('a, b, c, d, e');
  expect(firstNames('a b c d e f g'.split(' '))).toMatch(/^a, b, c, d, e\D+2\b/);
});

test('the heat map is cut between sources, into parts of at most 50 columns', () => {
  const widths = { sentinelOne: 4, 'custom:1': 46, 'custom:2': 1, 'custom:3': 50, 'custom:4': 2 };
  const columns = Object.entries(widths).flatMap(([source, length]) =>
    Array.from({ length }, () => ({ source })),
  );
  expect(heatParts(columns)).toEqual([
    { sources: ['sentinelOne', 'custom:1'], start: 0, end: 50 },
    { sources: ['custom:2'], start: 50, end: 51 },
    { sources: ['custom:3'], start: 51, end: 101 },
    { sources: ['custom:4'], start: 101, end: 103 },
  ]);
});
