import type { Database } from '#server/platform/database/database.ts';
import { isAnyOf } from '#server/platform/database/sql.ts';
import { DAY_MS } from '#server/platform/time/calendar.ts';

export const EXPIRY_DAYS = 14;

const oldestKept = (now: Date) => new Date(now.getTime() - EXPIRY_DAYS * DAY_MS);

export const waitingEvents = (db: Database, handler: string, now: Date) =>
  db
    .selectFrom('events')
    .where('handler', '=', handler)
    .where('is_claimed', '=', false)
    .where('emitted_at', '>=', oldestKept(now));

/** Claims all of them, or throws and claims none. */
export const claimEvents = (db: Database, ids: number[]): Promise<void> =>
  db.transaction().execute(async (trx) => {
    const claimed = await trx
      .updateTable('events')
      .set({ is_claimed: true })
      .where(isAnyOf('id', ids))
      .where('is_claimed', '=', false)
      .returning('id')
      .execute();
    if (claimed.length < ids.length) throw new Error('Another server has claimed these events');
  });

export const releaseEvents = (db: Database, ids: number[]) =>
  db.updateTable('events').set({ is_claimed: false }).where(isAnyOf('id', ids)).execute();

export const deleteEvents = (db: Database, ids: number[]) =>
  db.deleteFrom('events').where(isAnyOf('id', ids)).execute();

export const deleteExpiredEvents = (db: Database, now: Date) =>
  db
    .deleteFrom('events')
    .where('emitted_at', '<', oldestKept(now))
    .returning(['handler', 'recipient', 'payload'])
    .execute();
