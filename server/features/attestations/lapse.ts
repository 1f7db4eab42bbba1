import { sql } from 'kysely';
import type { ScoringDay } from '#server/engine/scoring-day.ts';
import { isQuestOfHotel } from '#server/features/quests/held-quests.ts';
import { IS_SELF_DECLARED, TAKES_ATTESTATIONS } from './duties.ts';

const IS_STILL_ASKED = sql<boolean>`exists (
  select from properties
  where properties.id = attestations.property_id and properties.status <> 'sold' and (
    exists (select from manual_groups where id = attestations.group_id and ${TAKES_ATTESTATIONS})
    or exists (select from quests where id = attestations.quest_id and ${IS_SELF_DECLARED} and ${isQuestOfHotel})
  ) and not exists (
    select from manual_exemptions
    where property_id = properties.id and group_id = attestations.group_id and ended_at is null
  )
)`;

/** Closes the submissions that wait for what is no longer asked. Whatever ends a duty rescores, and so comes here. */
export async function lapseAttestations({ trx, at }: ScoringDay): Promise<void> {
  await trx
    .updateTable('attestations')
    .set({ status: 'lapsed', decided_at: sql`greatest(${at}, submitted_at)` })
    .where('status', '=', 'waiting')
    .where(sql<boolean>`not ${IS_STILL_ASKED}`)
    .execute();
}
