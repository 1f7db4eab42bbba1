// Takes in a sync or an import as many short transactions, so that no other call waits for the whole of it.
import type { ArrivingSource } from '#contract/catalogue/index.ts';
import type { Assessor } from '#server/engine/assessor.ts';
import type { Intake, Scorekeeper } from '#server/engine/score-change.ts';
import type { AssessedBatch, ScoringHooks } from '#server/engine/scoring-day.ts';
import type { Database } from '#server/platform/database/database.ts';
import { retryWhileBusy } from '#server/platform/database/errors.ts';
import { batchesOf, letOthersIn } from '#server/platform/database/turns.ts';
import { Refusal } from '#server/platform/problems/failure.ts';
import { markAssessed, markFailed, owe, readOwedHotels } from './owed.ts';
import { raiseUrgentFindings, refreshReadings } from './readings.ts';
import { hotelsOfSites, recordArrivals } from './site-arrivals.ts';

/** The embedded database writes this many spells in about 0.1 s. */
const BATCH_ROWS = 500;

type Step = AssessedBatch & { now: Date };

/** Runs `work` in a transaction under the scores' lock, once every day before today has its records. */
export type InStep = <Result>(work: (step: Step) => Promise<Result>) => Promise<Result>;

interface IntakeNeeds {
  db: Database;
  hooks: ScoringHooks[];
  inStep: InStep;
  readAssessors(this: void, db: Database): Promise<Assessor[]>;
  /** Writes today's records. */
  rescore(this: void): Promise<void>;
}

/** Adds to `sources` each one that comes to be owed. */
function intakeFor({ trx, now }: Step, sources: Set<ArrivingSource>): Intake {
  const note = (source: ArrivingSource, hotelIds: number[], isUrgentOnly = false) => {
    sources.add(source);
    return owe(trx, source, hotelIds, { isUrgentOnly });
  };
  return {
    trx,
    now,
    arrived: async (source, arrivals) => note(source, await recordArrivals(trx, arrivals)),
    reread: (source, hotelIds) => note(source, hotelIds),
    heldBack: async (source, siteIds) => note(source, await hotelsOfSites(trx, siteIds), true),
  };
}

export function createIntake(needs: IntakeNeeds): Pick<Scorekeeper, 'takeIn' | 'update'> {
  const { db, hooks, inStep, readAssessors, rescore } = needs;

  const assessBatch = (assessor: Assessor, hotelIds: number[]) =>
    inStep(async (step) => {
      const owed = await markAssessed(step.trx, assessor.source, hotelIds, step.day);
      const idsWhere = (isUrgentOnly: boolean) =>
        owed.filter((row) => row.is_urgent_only === isUrgentOnly).map((row) => row.property_id);
      await refreshReadings(step, assessor, idsWhere(false));
      await raiseUrgentFindings(step, assessor, idsWhere(true));
      for (const hook of hooks) await hook.afterBatch?.(step);
    });

  /** Gives its errors, since a batch that fails must hold up neither the other hotels nor the day's records. */
  async function assessOwed(assessor: Assessor, signal: AbortSignal | undefined): Promise<unknown[]> {
    const errors: unknown[] = [];
    await assessor.settle?.(db).catch((error: unknown) => errors.push(error));
    for (const batch of batchesOf(await readOwedHotels(db, assessor), ({ rows }) => rows, BATCH_ROWS)) {
      await letOthersIn();
      if (signal?.aborted) break;
      const hotelIds = batch.map(({ id }) => id);
      await retryWhileBusy(() => assessBatch(assessor, hotelIds)).catch((error: unknown) => {
        errors.push(error);
        return markFailed(db, assessor.source, hotelIds);
      });
    }
    return errors;
  }

  async function finish(assessors: Assessor[], signal: AbortSignal | undefined) {
    const errors: unknown[] = [];
    for (const assessor of assessors) errors.push(...(await assessOwed(assessor, signal)));
    await letOthersIn();
    if (!signal?.aborted) await retryWhileBusy(rescore);
    if (errors.length > 0) throw errors[0];
  }

  return {
    async takeIn(accept, signal) {
      const sources = new Set<ArrivingSource>();
      await letOthersIn();
      const result = await inStep((step) => accept(intakeFor(step, sources)));
      try {
        await letOthersIn();
        const assessors = await readAssessors(db);
        await finish(
          assessors.filter(({ source }) => sources.has(source)),
          signal,
        );
      } catch (cause) {
        throw new Refusal(503, 'scoring_unfinished', {}, { cause });
      }
      return result;
    },

    update: async (signal) => finish(await readAssessors(db), signal),
  };
}
