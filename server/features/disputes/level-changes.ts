// A day's record holds levels, not the findings behind them. So what a decision did to the levels is noted as it is
// made, and an explanation can tell it from ageing.
import { sql } from 'kysely';
import type { ArrivingSource } from '#contract/catalogue/index.ts';
import type { LevelChange } from '#server/engine/exceptions/tables.ts';
import type { ScoreChange } from '#server/engine/score-change.ts';
import type { Database } from '#server/platform/database/database.ts';
import { isAnyOf, json } from '#server/platform/database/sql.ts';
import type { Ruling } from '#server/scoring/reasons.ts';

interface Decided {
  id: number;
  hotelId: number;
  source: ArrivingSource;
}

async function readMeasures(db: Database, { hotelId, source }: Decided) {
  const held = await db
    .selectFrom('readings')
    .select('reading')
    .where('property_id', '=', hotelId)
    .where('source', '=', source)
    .executeTakeFirst();
  return held?.reading.measures ?? {};
}

/** Recomputes the levels after a false positive was upheld or revoked, and notes how far each moved. */
export async function applyDecision({ trx, now, reread }: ScoreChange, decided: Decided): Promise<void> {
  const before = await readMeasures(trx, decided);
  await reread(decided.source, [decided.hotelId]);
  const after = await readMeasures(trx, decided);

  const changes = Object.entries(after).flatMap(([criterion, { level }]): LevelChange[] => {
    const change = level - (before[criterion]?.level ?? 0);
    return change === 0 ? [] : [{ at: now.toISOString(), criterion, change }];
  });
  await trx
    .updateTable('disputes')
    .set({ level_changes: sql`level_changes || ${json(changes)}` })
    .where('id', '=', decided.id)
    .execute();
}

/** What the decisions of a span of time did to these hotels' levels. */
export async function readRulings(db: Database, hotelIds: number[], span: { after: Date; upTo: Date }) {
  const noted = sql<Omit<LevelChange, 'at'> & { at: Date }>`(
    select * from jsonb_to_recordset(level_changes) as noted(at timestamptz, criterion text, change float8)
  )`;
  const rulings: (Ruling & { hotelId: number })[] = await db
    .selectFrom('disputes')
    .crossJoinLateral(noted.as('noted'))
    .select(['property_id as hotelId', 'source', 'noted.criterion', 'change'])
    .where(isAnyOf('property_id', hotelIds))
    .where('at', '>', span.after)
    .where('at', '<=', span.upTo)
    .orderBy('disputes.id')
    .execute();
  return rulings;
}
