// Groups whose hotels' conduct is drawn apart from their size, scored by the real engine. The rates are invented.
import { expect, test } from 'vitest';
import { drawLeagues } from '#server/features/leagues/draw.ts';
import { podiumsOf } from '#server/features/medals/podium.ts';
import { diceFor } from '#server/host/demo/dice.ts';
import { hotelSize } from '#server/scoring/curves.ts';
import { defaultModel } from '#server/scoring/default-model.ts';
import { eventMeasure, measureEach, shareMeasure } from '#server/scoring/measures.ts';
import { score } from '#server/scoring/score.ts';

const [GROUPS, HOTELS, WEEKS] = [60, 150, 4];
const TENTHS = 10;

/** For each machine of a hotel of average conduct: the chance of a fault, or of an event in 30 days. */
const FAULTS = { diskNotEncrypted: 0.12, outOfDate: 0.12, critical: 0.04, high: 0.1 };
const THREATS = { notResolved: 0.004, trojan: 0.008, virus: 0.008, hacktool: 0.008 };
const INCIDENTS = { phishingAttackDetected: 0.01, suspiciousUpload: 0.006, unauthorizedDevice: 0.006 };

const model = defaultModel();
const dice = diceFor('fair medals');
let rolls = 0;
const roll = () => dice(rolls++);

const logNormal = (median, spread) =>
  median * Math.exp(spread * Math.sqrt(-2 * Math.log(1 - roll())) * Math.cos(2 * Math.PI * roll()));

/** How many of `machines` something befalls, found by skipping from one that it does to the next. */
function befallen(machines, chance) {
  const skip = () => 1 + Math.floor(Math.log(1 - roll()) / Math.log(1 - Math.min(0.95, chance)));
  let count = 0;
  for (let machine = skip(); machine <= machines; machine += skip()) count++;
  return count;
}

function playWeek({ hotelId, agents, carelessness }) {
  const measures = (rates, measure) =>
    measureEach(Object.keys(rates), (id) => measure(befallen(agents, rates[id] * carelessness)));
  const share = (count) => shareMeasure(count, agents);
  const events = (count) => eventMeasure(count * roll(), hotelSize(agents));
  const { overall } = score(model, {
    sentinelOne: { cap: 100, measures: { ...measures(FAULTS, share), ...measures(THREATS, events) } },
    threatSpikeLabs: { cap: 100, measures: measures(INCIDENTS, events) },
  });
  return { hotelId, overall, withoutBonus: overall, fullyCoveredDays: 7, wasCapped: false };
}

/** Ids run from the smallest hotel to the largest. */
function inventGroup() {
  const hotels = Array.from({ length: HOTELS }, () => Math.ceil(logNormal(45, 0.9)))
    .toSorted((one, other) => one - other)
    .map((agents, hotelId) => ({ hotelId, agents, carelessness: logNormal(1, 0.6) }));
  return { hotels, weeks: Array.from({ length: WEEKS }, () => hotels.map(playWeek)) };
}

const groups = Array.from({ length: GROUPS }, inventGroup);

/** Each size tenth's medals, smallest first, as a multiple of a tenth of all medals. */
function sharesOfMedals(leaguesOf) {
  const winners = groups.flatMap(({ hotels, weeks }) =>
    weeks.flatMap((week) => podiumsOf(week, leaguesOf(hotels))),
  );
  const tenths = winners.map(({ hotelId }) => Math.floor((hotelId * TENTHS) / HOTELS));
  return Array.from(
    { length: TENTHS },
    (_, tenth) => (TENTHS * tenths.filter((own) => own === tenth).length) / tenths.length,
  );
}

test('in leagues, every size tenth wins between 0.6 and 1.5 times its share of the medals', () => {
  const shares = sharesOfMedals(drawLeagues);
  expect(Math.min(...shares)).toBeGreaterThanOrEqual(0.6);
  expect(Math.max(...shares)).toBeLessThanOrEqual(1.5);
});

test('in one league, the same hotels are far outside those bounds', () => {
  const shares = sharesOfMedals(() => []);
  expect(shares[0]).toBeGreaterThan(2);
  expect(shares.at(-1)).toBeLessThan(0.5);
});
