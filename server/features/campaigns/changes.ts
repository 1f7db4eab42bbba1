import type { CampaignEdit } from '#contract/calls/campaigns.ts';
import type { Caller } from '#server/api/access/caller.ts';
import { covers } from '#server/api/access/hotel-rights.ts';
import type { Audit } from '#server/api/audit/audit.ts';
import { refuseConflict } from '#server/api/http/conflicts.ts';
import type { Needs } from '#server/engine/services.ts';
import { cancelTasks, editTasks } from '#server/features/tasks/changes.ts';
import { changeTasks } from '#server/features/tasks/lock.ts';
import type { Database, Transaction } from '#server/platform/database/database.ts';
import { Refusal } from '#server/platform/problems/failure.ts';
import { renameBonus, requireBonusRight, withdrawBonus } from './bonus.ts';
import { checkDeadline } from './deadline.ts';
import { BONUS, selectCampaigns } from './queries.ts';

interface Editor extends Needs<'scores' | 'clock' | 'calendar' | 'events'> {
  caller: Caller;
  audit: Audit;
}

/** An open campaign whose hotels are all the caller's. One at none of them is not found. */
async function readOwnCampaign(trx: Transaction, caller: Caller, id: number) {
  const tasks = await trx
    .selectFrom('tasks')
    .select(['id', 'property_id'])
    .where('campaign_id', '=', id)
    .execute();
  const hotels = tasks.map((task) => task.property_id);
  if (!hotels.some((hotel) => covers(caller.hotels, [hotel]))) throw new Refusal(404, 'no_such_campaign');
  if (!covers(caller.hotels, hotels)) throw new Refusal(403, 'campaign_has_other_hotels');

  const campaign = await selectCampaigns(trx).where('campaigns.id', '=', id).executeTakeFirstOrThrow();
  if (campaign.status !== 'open') throw new Refusal(409, 'campaign_has_ended');
  return { ...campaign, hotels, taskIds: tasks.map((task) => task.id) };
}

/** A later deadline pays the bonus to the hotels that had finished too late, so it is a change of scores. */
export const editCampaign = (editor: Editor, id: number, edit: CampaignEdit): Promise<void> =>
  editor.scores.change(async ({ trx, now }) => {
    const { caller, calendar, audit } = editor;
    const { hotels, taskIds, bonus, ...stored } = await readOwnCampaign(trx, caller, id);
    const before = { name: stored.name, due_on: stored.due_on };
    const { name = before.name, due_on = before.due_on } = refuseConflict(before, edit);

    const update = trx.updateTable('campaigns').where('id', '=', id);
    if (due_on !== before.due_on) {
      if (bonus) requireBonusRight(caller);
      checkDeadline(due_on, calendar.dayOf(now));
      await editTasks({ ...editor, db: trx }, caller.userId, taskIds, { due_on });
      await update.set({ due_on, due_moved_at: now }).execute();
    }
    await update.set({ name }).execute();
    if (bonus) await renameBonus(trx, bonus.quest_pid, before.name, name);
    await audit.record(trx, { action: 'campaign-changed', hotels, before, after: { name, due_on } });
  });

export const stopCampaign = (editor: Editor, id: number): Promise<void> =>
  editor.scores.change(async ({ trx, now }) => {
    const { caller, audit } = editor;
    const { name, hotels, taskIds, bonus } = await readOwnCampaign(trx, caller, id);
    await cancelTasks({ ...editor, db: trx }, caller.userId, taskIds);
    await trx.updateTable('campaigns').set({ cancelled_at: now }).where('id', '=', id).execute();
    if (bonus) await withdrawBonus(trx, bonus.quest_pid, hotels);
    await audit.record(trx, {
      action: 'campaign-cancelled',
      hotels,
      subject: name,
      before: { status: 'open' },
      after: { status: 'cancelled' },
    });
  });

/** Tasks go with their hotel, or once they are too old to keep. A missed bonus left behind would be to do again. */
export const deleteEmptyCampaigns = (db: Database): Promise<void> =>
  changeTasks(db, async (trx) => {
    const deleted = await trx
      .deleteFrom('campaigns')
      .where('id', 'not in', trx.selectFrom('campaign_hotels').select('campaign_id'))
      .returning(BONUS.as('bonus'))
      .execute();
    for (const { bonus } of deleted) if (bonus) await withdrawBonus(trx, bonus.quest_pid, 'all');
  });
