import type { Insertable } from 'kysely';
import { DEFAULT_DUE_DAYS } from '#contract/calls/finding-settings.ts';
import type { SourceId } from '#contract/catalogue/index.ts';
import { differenceOf } from '#server/engine/findings/difference.ts';
import type { OpenSpell } from '#server/engine/findings/tables.ts';
import type { Inspection } from '#server/engine/inspection.ts';
import type { Tables, Transaction } from '#server/platform/database/database.ts';
import { insertMany } from '#server/platform/database/sql.ts';
import type { Calendar } from '#server/platform/time/calendar.ts';

type Spell = OpenSpell &
  Pick<Insertable<Tables['findings']>, 'property_id' | 'source' | 'closed_at' | 'closed_as'>;

/** Keeps spells by the real ledger's rules, but in memory, so that a year of them is written only once. */
export function createMemoryLedger(calendar: Calendar) {
  const all: Spell[] = [];
  const open = new Map<string, Spell[]>();
  const openAt = (hotelId: number, source: SourceId) => open.get(`${hotelId} ${source}`) ?? [];

  function record(hotelId: number, source: SourceId, inspection: Inspection, at: Date) {
    const before = openAt(hotelId, source);
    const context = { source, at, calendar, dueDays: DEFAULT_DUE_DAYS };
    const { opened, updated, closed } = differenceOf(before, inspection, context);

    for (const { spell, closedAs } of closed) Object.assign(spell, { closed_at: at, closed_as: closedAs });
    for (const next of updated) Object.assign(before.find(({ key }) => key === next.key) ?? {}, next);
    const added = opened.map((spell) => ({
      ...spell,
      property_id: hotelId,
      source,
      closed_at: null,
      closed_as: null,
    }));
    all.push(...added);
    open.set(`${hotelId} ${source}`, [...before.filter(({ closed_at }) => !closed_at), ...added]);
  }

  return { openAt, record, store: (trx: Transaction) => insertMany(trx, 'findings', all) };
}
