import { expect, test } from 'vitest';
import { wordReason } from '#contract/explanation-words.ts';
import { totalOf } from '#contract/breakdown.ts';
import { currentModel, modelOfVersion } from '#server/engine/weights/models.ts';
import { json } from '#server/platform/database/sql.ts';
import { translator } from '#server/platform/translation/translate.ts';
import { defaultModel } from '#server/scoring/default-model.ts';
import { addExampleHotel } from '#tests/support/example-hotel.ts';
import { readingOf } from '#tests/support/held-scores.ts';
import { overallScores } from '#tests/support/scored-hotel.ts';
import { startTestServer } from '#tests/support/test-server.ts';

const server = await startTestServer();
const { admin, clock } = server;
const { hotel } = await addExampleHotel(server);
const [FIRST, SECOND, THIRD] = ['2026-06-17', '2026-06-18', '2026-06-19'];
const explain = (from, to) => admin.get(`/dashboard/${hotel.pid}/explanation?from=${from}&to=${to}`);

// The first day is that of a release without Fortinet, the disk encryption category or unresolved threats.
const ADDED = ['notResolved', 'diskEncrypted', 'diskNotEncrypted'];
const old = defaultModel();
delete old.fortinet;
old.sentinelOne.categories.shift();
const [upToDate, threats] = old.sentinelOne.categories;
threats.criteria.shift();
// Its admin has edited a weight.
upToDate.compliance = 50;
const reading = await readingOf(server, hotel, 'sentinelOne');
for (const id of ADDED) delete reading.measures[id];
await server.services.scores.change(async ({ trx }) => {
  await trx
    .updateTable('scoring_models')
    .set({ model: json(old) })
    .execute();
  await trx
    .updateTable('readings')
    .set({ reading: json(reading) })
    .execute();
});
const firstDay = await explain(FIRST, FIRST);

// This release starts twice on the second day. The next sync is on the third.
clock.advance({ days: 1 });
await server.restart();
await server.restart();
const { quest } = await admin.post('/quests', {
  title: 'Resolve the threats',
  description: 'All of them.',
  api: 'sentinel-one',
  category: 'threats-category',
  value: 'not-resolved',
  score: 3,
});
const questBeforeSync = (await admin.get(`/quests/${quest.pid}`)).quest;
clock.advance({ days: 1 });
await admin.sync('sentinelone');

test('one new version holds the additions at their defaults, and keeps the edited weights', async () => {
  const defaults = defaultModel();
  const [disks, , { criteria }, applications] = defaults.sentinelOne.categories;
  const categories = [
    upToDate,
    { ...threats, criteria: [...threats.criteria, criteria[0]] },
    applications,
    disks,
  ];
  expect(await currentModel(server.services.db)).toEqual({
    version: 2,
    model: { ...defaults, sentinelOne: { scoringWeight: 35, categories } },
  });
});

test("the history tells that version as the product's, which cannot be rolled back", async () => {
  const [update] = (await admin.get('/api/weights/history')).changes;
  expect(update).toMatchObject({ origin: 'update', author: null, fell: 0, rose: 0, can_roll_back: false });
  expect(update.differences.map(({ criterion, source }) => criterion ?? source)).toEqual([
    ...ADDED,
    'fortinet',
  ]);
});

test('a past day keeps its model and its explanation', async () => {
  expect(await modelOfVersion(server.services.db, 1)).toEqual(old);
  expect(await explain(FIRST, FIRST)).toEqual(firstDay);
});

test('until they are measured, the additions move no score and complete no quest', async () => {
  const { score, losses } = firstDay;
  expect(await explain(FIRST, SECOND)).toMatchObject({ day: SECOND, score, losses, changes: [] });
  expect((await overallScores(admin, hotel)).slice(1)).toEqual([score, score]);
  expect(questBeforeSync.is_done).toBe(false);
});

test.each([FIRST, SECOND])('once measured, they are told from %s as new checks', async (from) => {
  const { changes, score } = await explain(from, THIRD);
  expect(changes.map(({ kind, criterion }) => `${kind} ${criterion}`)).toEqual([
    ...ADDED.map((id) => `criterion_added ${id}`),
    'ageing trojan',
  ]);
  expect(wordReason(translator('en'), changes[0])).toBe('Unresolved threat is now checked, and counts');
  expect(totalOf(changes)).toBeCloseTo(score - firstDay.score, 8);
});
