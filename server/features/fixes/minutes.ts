// How long a fix should take: the catalogue's estimate, unless an admin has given their own.
import type { Finding } from '#contract/calls/findings.ts';
import type { Estimate, EstimatesEdit } from '#contract/calls/fix-minutes.ts';
import { defaultMinutesOf, entriesIn, type SourceId } from '#contract/catalogue/index.ts';
import type { Audit } from '#server/api/audit/audit.ts';
import { refuseConflict } from '#server/api/http/conflicts.ts';
import { currentModel } from '#server/engine/weights/models.ts';
import type { Database, Transaction } from '#server/platform/database/database.ts';
import { advisoryLock, inTransaction } from '#server/platform/database/sql.ts';
import { Refusal } from '#server/platform/problems/failure.ts';
import { faultsIn } from './findings.ts';

interface FixKind {
  source: SourceId;
  criterion: string;
}

/** The time to fix a finding, with all the faults that it stands for. 0 where no action ends it. */
export type MinutesOf = (finding: FixKind & Pick<Finding, 'count'>) => number;

const idOf = ({ source, criterion }: FixKind) => `${source}:${criterion}`;

export function minutesWith(edits: (FixKind & { minutes: number })[]): MinutesOf {
  const edited = new Map(edits.map((edit) => [idOf(edit), edit.minutes]));
  const forOne = (kind: FixKind) =>
    edited.get(idOf(kind)) ?? defaultMinutesOf(kind.source, kind.criterion) ?? 0;
  return (finding) => forOne(finding) * faultsIn(finding);
}

export const readMinutes = async (db: Database): Promise<MinutesOf> =>
  minutesWith(await db.selectFrom('fix_minutes').selectAll().execute());

export async function readEstimates(db: Database): Promise<Estimate[]> {
  const { model } = await currentModel(db);
  const minutesOf = await readMinutes(db);
  const criteria = entriesIn(model).flatMap(([source, { categories }]) =>
    categories.flatMap(({ name, criteria: own }) => own.map(({ id }) => ({ source, criterion: id, name }))),
  );
  return criteria.flatMap((kind) => {
    const byDefault = defaultMinutesOf(kind.source, kind.criterion);
    const minutes = minutesOf({ ...kind, count: null });
    return byDefault ? { id: idOf(kind), ...kind, minutes, default_minutes: byDefault } : [];
  });
}

/** A default is not stored, so that it follows a later release's estimate. */
async function store(trx: Transaction, { source, criterion, default_minutes }: Estimate, minutes: number) {
  await trx
    .deleteFrom('fix_minutes')
    .where('source', '=', source)
    .where('criterion', '=', criterion)
    .execute();
  if (minutes !== default_minutes)
    await trx.insertInto('fix_minutes').values({ source, criterion, minutes }).execute();
}

const byId = (estimates: Estimate[]) => Object.fromEntries(estimates.map(({ id, minutes }) => [id, minutes]));

/** The id of a manual group or a check would tell the log's reader nothing. */
const audited = (estimates: Estimate[]) =>
  Object.fromEntries(
    estimates.map(({ source, criterion, name, minutes }) => [`${source}.${name ?? criterion}`, minutes]),
  );

export const changeEstimates = (db: Database, edit: EstimatesEdit, audit: Audit) =>
  inTransaction(db, async (trx) => {
    await advisoryLock(trx, 'fix minutes');
    const before = await readEstimates(trx);
    for (const [id, minutes] of Object.entries(refuseConflict(byId(before), edit))) {
      const estimate = before.find((known) => known.id === id);
      if (!estimate) throw new Refusal(400, 'unknown_estimate', { id });
      await store(trx, estimate, minutes ?? estimate.default_minutes);
    }

    const after = await readEstimates(trx);
    await audit.record(trx, {
      action: 'fix-minutes-changed',
      before: audited(before),
      after: audited(after),
    });
    return after;
  });
