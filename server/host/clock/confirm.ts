import type { AnswerOf } from '#contract/call.ts';
import type { confirmClock } from '#contract/calls/clock.ts';
import { isArriving, sourcesIn } from '#contract/catalogue/index.ts';
import type { Audit } from '#server/api/audit/audit.ts';
import { redateOpenSpells } from '#server/engine/findings/due-days.ts';
import { lastRecordedDay } from '#server/engine/records/daily-records.ts';
import type { Needs } from '#server/engine/services.ts';
import { currentModel } from '#server/engine/weights/models.ts';
import { daysBetween } from '#server/platform/time/calendar.ts';
import { removeFuture } from './remove-future.ts';
import { rewindAttestations } from './rewind-attestations.ts';
import { rewindingTasks } from './rewind-tasks.ts';

type ConfirmNeeds = Needs<'db' | 'clock' | 'calendar' | 'scores' | 'jobs' | 'events' | 'keepBackup'>;

/** Takes the clock to be right, and the records after today to be wrong. If the backup fails, nothing is removed. */
export async function confirm(services: ConfirmNeeds, audit: Audit): Promise<AnswerOf<typeof confirmClock>> {
  const { db, clock, calendar, scores, jobs, events } = services;
  const today = calendar.dayOf(clock.now());
  const removedDays = Math.max(0, daysBetween(today, (await lastRecordedDay(db)) ?? today));
  const backup = removedDays > 0 ? await services.keepBackup('before-clock-confirmed') : null;

  const answer = { removed_days: removedDays, backup };
  const event = { action: 'clock-confirmed', subject: today, after: answer };
  if (!backup) {
    await audit.recordAlone(event);
    return answer;
  }

  await scores.rewind(async ({ trx, now, reread }) => {
    await rewindingTasks({ trx, at: now, calendar, events }, async () => {
      await rewindAttestations({ trx, at: now, calendar });
      await removeFuture(trx, calendar.dayOf(now), now);
      // Due days that were changed meanwhile still hold.
      await redateOpenSpells({ trx, at: now, calendar });
      // Levels that were computed as of a future arrival have aged by too much.
      const hotelIds = (await trx.selectFrom('properties').select('id').execute()).map(({ id }) => id);
      const { model } = await currentModel(trx);
      for (const source of sourcesIn(model).filter(isArriving)) await reread(source, hotelIds);
    });
    await audit.record(trx, event);
  });
  await jobs.rewind();
  return answer;
}
