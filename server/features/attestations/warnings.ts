import { sql } from 'kysely';
import { can } from '#contract/roles.ts';
import type { WarningCheck } from '#server/engine/warnings.ts';
import { describeProblem } from '#server/platform/problems/failure.ts';
import { selectEnding } from './duties.ts';
import { isDecidable, type QueryNeeds, type Viewer } from './queries.ts';

/** One whose renewal waits is the decider's to act on, and is counted there. */
const countEnding = ({ db, clock, calendar }: QueryNeeds) =>
  selectEnding(db, calendar.dayOf(clock.now()))
    .select([
      sql<number>`count(*) filter (where not is_in_force)`.as('expired'),
      sql<number>`count(*) filter (where ends_soon)`.as('expiring'),
    ])
    .where('state', 'in', ['expired', 'rejected', 'expiring'])
    .executeTakeFirstOrThrow();

async function countDecidable(services: QueryNeeds, viewer: Pick<Viewer, 'userId' | 'role'>) {
  if (!can(viewer.role, 'attestations.decide')) return 0;
  const waiting = services.db.selectFrom('attestations').select(sql<number>`count(*)`.as('count'));
  return (await waiting.where(isDecidable(services, viewer)).executeTakeFirstOrThrow()).count;
}

/** One entry of each kind, however many hotels it concerns, so that a large group's list stays readable. */
export const warnOfAttestations: WarningCheck = async (services, viewer) => {
  if (!can(viewer.role, 'attestations.submit')) return [];
  const [{ expired, expiring }, waiting] = await Promise.all([
    countEnding(services),
    countDecidable(services, viewer),
  ]);
  return [
    expired > 0 && describeProblem('attestations_expired', { count: expired }),
    expiring > 0 && describeProblem('attestations_expiring', { count: expiring }),
    waiting > 0 && describeProblem('attestations_waiting', { count: waiting }),
  ].flatMap((problem) => (problem ? { problem } : []));
};
