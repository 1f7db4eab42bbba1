// The quest behind a campaign's bonus. Quests judge and pay it like any other.
import { canOnlyFade } from '#contract/assignable.ts';
import type { Language } from '#contract/fields.ts';
import { NO_CRITERION } from '#contract/catalogue/quests.ts';
import { can } from '#contract/roles.ts';
import type { Caller } from '#server/api/access/caller.ts';
import { isAmong, type HotelRights } from '#server/api/access/hotel-rights.ts';
import type { OpenFinding } from '#server/features/fixes/findings.ts';
import type { HeldQuest } from '#server/features/quests/rules.ts';
import type { Transaction } from '#server/platform/database/database.ts';
import { insertMany } from '#server/platform/database/sql.ts';
import { Refusal } from '#server/platform/problems/failure.ts';
import type { Day } from '#server/platform/time/calendar.ts';
import { translator } from '#server/platform/translation/translate.ts';

export function requireBonusRight({ role }: Pick<Caller, 'role'>): void {
  if (!can(role, 'quests.edit')) throw new Refusal(403, 'bonus_needs_quests');
}

/** The quest as a hotel will hold it, so that the task's promise counts it before either is stored. */
export function questToBe(score: number, deadline: Day, today: Day, chosen: OpenFinding[]): HeldQuest {
  const open = chosen.filter(({ spell }) => !canOnlyFade(spell)).map(({ spell }) => spell.id);
  const task = { deadline, isCancelled: false, open, fixed: 0, lastFixedAt: null, wentAway: 0 };
  return { id: 0, score, target: undefined, createdOn: today, completion: undefined, task };
}

interface Bonus {
  title: string;
  score: number;
  hotelIds: number[];
  language: Language;
}

/** Its description states the rule, since a released client takes any quest with no criterion for an admin's to mark. */
export async function addBonusQuest(trx: Transaction, now: Date, bonus: Bonus): Promise<number> {
  const { title, score, hotelIds, language } = bonus;
  const description = translator(language)('campaignBonus.description');
  const { id } = await trx
    .insertInto('quests')
    .values({
      title,
      description,
      score,
      ...NO_CRITERION,
      has_all_hotels: false,
      created_at: now,
      updated_at: now,
    })
    .returning('id')
    .executeTakeFirstOrThrow();
  const rows = hotelIds.map((hotelId) => ({ quest_id: id, property_id: hotelId }));
  await insertMany(trx, 'quest_hotels', rows);
  return id;
}

/** A title that someone has given the quest since is kept. */
export async function renameBonus(
  trx: Transaction,
  questId: number,
  from: string,
  to: string,
): Promise<void> {
  await trx
    .updateTable('quests')
    .set({ title: to })
    .where('id', '=', questId)
    .where('title', '=', from)
    .execute();
}

/** Takes the quest from those of these hotels that have not done it, and deletes it if that leaves none. */
export async function withdrawBonus(trx: Transaction, questId: number, hotels: HotelRights): Promise<void> {
  const done = trx.selectFrom('quest_completions').select('property_id').where('quest_id', '=', questId);
  await trx
    .deleteFrom('quest_hotels')
    .where('quest_id', '=', questId)
    .where(isAmong('property_id', hotels))
    .where('property_id', 'not in', done)
    .execute();
  await trx
    .deleteFrom('quests')
    .where('id', '=', questId)
    .where('has_all_hotels', '=', false)
    .where('tag', 'is', null)
    .where('id', 'not in', trx.selectFrom('quest_hotels').select('quest_id'))
    .execute();
}
