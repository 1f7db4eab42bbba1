import { sql } from 'kysely';
import type { CampaignHotel } from '#contract/calls/campaigns.ts';
import type { SourceId } from '#contract/catalogue/index.ts';
import { groupBy } from '#contract/group-by.ts';
import { isTaskOverdue } from '#server/engine/assignments/conditions.ts';
import type { Needs } from '#server/engine/services.ts';
import { selectTasks } from '#server/features/tasks/summaries.ts';
import { isAnyOf } from '#server/platform/database/sql.ts';
import { isStale } from '#server/scoring/coverage.ts';
import type { Freshness } from '#server/scoring/types.ts';
import { behindBy, tallyAt, type Schedule, type TaskHistory } from './burn-down.ts';
import { withHistories } from './histories.ts';

/** One hotel's part in a campaign. */
export interface Part {
  hotel: CampaignHotel;
  history: TaskHistory;
}

const HAS_EARNED_BONUS = sql<boolean>`exists (
  select from quest_completions done
  where done.quest_id = campaigns.quest_id and done.property_id = tasks.property_id and reopened_at is null
)`;

const ARRIVALS = sql<({ source: SourceId } & Freshness)[]>`(
  select coalesce(jsonb_agg(jsonb_strip_nulls(jsonb_build_object(
    'source', source, 'arrivedAt', reading -> 'arrivedAt', 'staleAt', reading -> 'staleAt'
  )) order by source), '[]')
  from readings where readings.property_id = tasks.property_id and tasks.status = 'open'
)`;

/** Reads these campaigns' tasks, in a few queries however many they are. Gives each campaign's parts. */
export async function readParts(
  { db, clock, calendar }: Needs<'db' | 'clock' | 'calendar'>,
  campaigns: { id: number }[],
): Promise<(campaign: { id: number } & Schedule) => Part[]> {
  const now = clock.now();
  const today = calendar.dayOf(now);
  const ids = campaigns.map(({ id }) => id);
  const tasks = await selectTasks(db)
    .select(['tasks.id', 'campaign_id', 'tasks.status', 'tasks.due_on', 'promised_points', 'done_points'])
    .select(['properties.id as pid', 'properties.name', 'holder.name as assignee_name'])
    .select([
      sql<Date | null>`case when tasks.status = 'cancelled' then ended_at end`.as('cancelledAt'),
      isTaskOverdue(today).as('is_overdue'),
      HAS_EARNED_BONUS.as('has_earned_bonus'),
      ARRIVALS.as('arrivals'),
    ])
    .where(isAnyOf('campaign_id', ids))
    .execute();
  const byCampaign = groupBy(await withHistories(db, tasks), (task) => task.campaign_id);

  return (campaign) =>
    (byCampaign.get(campaign.id) ?? []).map(({ history, openSources, arrivals, ...task }) => {
      const counts = { ...tallyAt([history], calendar.endOf(today)), total: history.total };
      const stale = arrivals.filter(
        (arrival) => openSources.includes(arrival.source) && isStale(arrival, now),
      );
      const hotel = {
        ...task,
        task_pid: task.id,
        counts,
        behind_by: behindBy(counts, campaign, today),
        stale_sources: stale.map(({ source }) => source),
      };
      return { hotel, history };
    });
}
