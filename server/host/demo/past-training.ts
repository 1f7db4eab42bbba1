import { entriesIn } from '#contract/catalogue/index.ts';
import type { Database, Transaction } from '#server/platform/database/database.ts';
import { insertMany } from '#server/platform/database/sql.ts';
import type { Readings } from '#server/scoring/types.ts';
import type { DemoHotel } from './hotels.ts';
import type { createMemoryLedger } from './ledger.ts';
import { assessExport, findTraining } from './sources/training.ts';
import type { Story, StoryDay } from './story.ts';
import { lastExportOf, newestExport } from './training-story.ts';

/** The training source before the demo was first opened. Ask for its days in order, from the first. */
export async function inventPastTraining(
  db: Database,
  story: Story,
  ledger: ReturnType<typeof createMemoryLedger>,
) {
  const training = await findTraining(db);
  const latest = new Map<number, ReturnType<typeof assessExport>>();

  function readingsOn(hotelId: number, hotel: DemoHotel, day: StoryDay): Readings {
    const exportedOn = lastExportOf(hotel, day);
    if (!training || exportedOn === undefined) return {};
    const held = latest.get(hotelId);
    if (held?.exportedOn === exportedOn) return held.readings;

    const { id } = training.source;
    const assessed = assessExport(
      training,
      story,
      { hotelId, hotel, exportedOn },
      ledger.openAt(hotelId, id),
    );
    ledger.record(hotelId, id, assessed.inspection, story.momentOn(day, 0));
    latest.set(hotelId, assessed);
    return assessed.readings;
  }

  /** Stores what the last import at each hotel would have left. */
  async function leaveResults(trx: Transaction) {
    if (!training) return;
    const results = Array.from(latest, ([property_id, { result }]) => {
      const { arrivedAt: arrived_at, failed, total, faults } = result;
      return { property_id, check_id: training.check.pid, arrived_at, failed, total, faults, mended: [] };
    });
    const held = [...latest].flatMap(([property_id, { readings }]) =>
      entriesIn(readings).map(([source, reading]) => ({ property_id, source, reading })),
    );
    await insertMany(trx, 'own_results', results);
    await insertMany(trx, 'readings', held);
    await trx
      .updateTable('own_sources')
      .set({ last_import_at: story.momentOn(newestExport(-1) + 1, 0) })
      .where('id', '=', training.source.pid)
      .execute();
  }

  return { readingsOn, leaveResults };
}
