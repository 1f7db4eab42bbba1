import type { SourceId } from '#contract/catalogue/index.ts';
import { inspect } from '#server/connectors/manual-entries/findings.ts';
import { setWholeFrom } from '#server/engine/findings/settings.ts';
import { setMachinesWholeFrom } from '#server/engine/history/machines.ts';
import type { Database, Transaction } from '#server/platform/database/database.ts';
import type { HotelInputs } from '#server/scoring/score-day.ts';
import type { ScoringModel } from '#server/scoring/types.ts';
import { inventAssessments, readingsOf, type Demo } from './demo.ts';
import { FEATURED, UNMONITORED_HOTEL, type DemoHotel } from './hotels.ts';
import { createMemoryLedger } from './ledger.ts';
import { createMemoryMachines } from './machines.ts';
import { inventPastTraining } from './past-training.ts';
import { planToggles } from './sources/manual-entries.ts';
import { HISTORY_DAYS, type StoryDay } from './story.ts';

const CLOSED_ON = -45;
const BOUGHT_ON = -12;

/** Before this day a hotel's facts change only every few days, which halves the time that history takes. */
const DAILY_FROM = -56;
const DAYS_BETWEEN_CHANGES = 4;

/** The sites that count, for each hotel and source. */
async function readSites(db: Database) {
  const sites = await db
    .selectFrom('sites')
    .select(['id', 'external_id as externalId', 'name', 'source', 'property_id'])
    .where('is_guest', '=', false)
    .execute();
  return (hotelId: number, source: SourceId) =>
    sites.filter((site) => site.property_id === hotelId && site.source === source);
}

/** What the sources said of the hotels before the demo was first opened. Ask for its days in order, from the first. */
export async function inventPast(
  db: Database,
  demo: Demo,
  invented: Map<number, DemoHotel>,
  model: ScoringModel,
) {
  const { story } = demo;
  const unmonitored = await db
    .selectFrom('properties')
    .select('id')
    .where('code', '=', UNMONITORED_HOTEL.code)
    .execute();
  const toggles = await planToggles(db, story, invented);
  const sitesOf = await readSites(db);
  const ledger = createMemoryLedger(story.calendar);
  const training = await inventPastTraining(db, story, ledger);
  const machines = createMemoryMachines();
  const latest = new Map<number, ReturnType<typeof inventAssessments>>();

  function assess(hotelId: number, hotel: DemoHotel, day: StoryDay) {
    const at = story.momentOn(day, 1);
    ledger.record(hotelId, 'manualEntries', inspect(toggles.factsOn(hotelId, day), model), at);

    const held = latest.get(hotelId);
    if (held && day < DAILY_FROM && (day + hotel.number) % DAYS_BETWEEN_CHANGES !== 0) {
      return held.map((assessment) => ({ ...assessment, asOf: at }));
    }
    const assessments = inventAssessments(demo, hotel, day, (source) => ({
      sites: sitesOf(hotelId, source),
      openSpells: ledger.openAt(hotelId, source),
    }));
    for (const assessment of assessments) {
      ledger.record(hotelId, assessment.source, assessment, at);
      if (assessment.machines) machines.record(hotelId, assessment.source, assessment.machines, at);
    }
    latest.set(hotelId, assessments);
    return assessments;
  }

  function hotelsOn(day: StoryDay): HotelInputs[] {
    const plain = { isVisible: true, questBonuses: 0 };
    const monitored = [...invented].map(([hotelId, hotel]): HotelInputs => ({
      ...plain,
      hotelId,
      status: hotel.code === FEATURED.closed && day >= CLOSED_ON ? 'closed' : 'open',
      readings: { ...readingsOf(assess(hotelId, hotel, day)), ...training.readingsOn(hotelId, hotel, day) },
    }));
    const bought = day >= BOUGHT_ON ? unmonitored : [];
    return [...monitored, ...bought.map(({ id }) => ({ ...plain, hotelId: id, readings: {} }))];
  }

  async function storeFindings(trx: Transaction) {
    await ledger.store(trx);
    await setWholeFrom(trx, story.dateOf(-HISTORY_DAYS));
    await training.leaveResults(trx);
    await machines.store(trx);
    await setMachinesWholeFrom(trx, story.dateOf(-HISTORY_DAYS));
    for (const [hotelId, hotel] of invented) {
      for (const vendor of demo.vendors)
        await vendor.leaveFacts?.(trx, hotel, sitesOf(hotelId, vendor.source));
    }
  }

  return { hotelsOn, setTogglesOn: toggles.setOn, storeFindings };
}
