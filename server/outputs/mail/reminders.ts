// What every kind of reminder shares: one mail for each person, by day, and each reminder only once.
import { groupBy } from '#contract/group-by.ts';
import type { Needs } from '#server/engine/services.ts';
import type { Transaction } from '#server/platform/database/database.ts';
import { advisoryLock } from '#server/platform/database/sql.ts';
import type { EventType } from '#server/platform/events/event.ts';
import type { Calendar } from '#server/platform/time/calendar.ts';
import { isDaytime } from './schedule.ts';

interface ReminderKind<Reminder> {
  /** Holds those that have been queued. */
  table: 'task_reminders' | 'attestation_reminders';
  event: EventType<{ userId: number; reminders: Reminder[] }>;
  /** Stores those that are owed and have not been queued before, and says who gets each. */
  takeFresh(
    trx: Transaction,
    now: Date,
    calendar: Calendar,
  ): Promise<{ userId: number; reminder: Reminder }[]>;
}

export const defineReminders = <Reminder>(kind: ReminderKind<Reminder>) => ({
  /** Emits one event for each person, with all of their fresh reminders. */
  async queue(this: void, { db, clock, calendar, events }: Needs<'db' | 'clock' | 'calendar' | 'events'>) {
    const now = clock.now();
    if (!isDaytime(calendar, now)) return;

    await db.transaction().execute(async (trx) => {
      await advisoryLock(trx, kind.table);
      const fresh = await kind.takeFresh(trx, now, calendar);
      for (const [userId, own] of groupBy(fresh, (one) => one.userId))
        await events.emit(trx, kind.event, { userId, reminders: own.map(({ reminder }) => reminder) });
    });
  },

  /** Those that a clock which ran ahead brought on go out again when their day does come. */
  async rewind(this: void, trx: Transaction, now: Date) {
    await trx.deleteFrom(kind.table).where('queued_at', '>', now).execute();
    await trx
      .deleteFrom('events')
      .where('type', '=', kind.event.name)
      .where('emitted_at', '>', now)
      .execute();
  },
});
