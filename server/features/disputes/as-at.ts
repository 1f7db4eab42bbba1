// Disputes as they stood at the end of a period, whatever became of them later.
import type { Selectable } from 'kysely';
import type { Database, Tables } from '#server/platform/database/database.ts';
import type { Calendar, Day } from '#server/platform/time/calendar.ts';

interface Span {
  from: Day;
  to: Day;
  end: Date;
}

interface Act {
  userId: number | null;
  at: Date;
  note: string;
}

interface Standing {
  /** `lapsed`: its finding went while it waited. `unknown`: it was revoked later, and when it was upheld is lost. */
  status: 'waiting' | 'upheld' | 'rejected' | 'revoked' | 'expired' | 'lapsed' | 'unknown';
  /** The approval or the rejection. */
  decision: Act | null;
  revocation: Act | null;
  endedOn: Day | null;
}

type Row = Selectable<Tables['disputes']>;
export type PastDispute = Omit<Row, 'status'> & Standing;

function standingOf(row: Row, calendar: Calendar, { to, end }: Span): Standing {
  const actOf = (userId: number | null, at: Date | null, note: string) =>
    at && at <= end ? { userId, at, note } : null;
  const last = actOf(row.decided_by, row.decided_at, row.note);
  const wasRevoked = row.status === 'revoked';
  const decision = wasRevoked ? actOf(row.upheld_by, row.upheld_at, row.upheld_note) : last;
  const standing = (status: Standing['status'], endedOn: Day | null = null) => ({
    status,
    decision,
    revocation: wasRevoked ? last : null,
    endedOn,
  });

  if (last && (row.status === 'revoked' || row.status === 'rejected'))
    return standing(row.status, calendar.dayOf(last.at));
  if (row.closed_on && row.closed_on <= to) return standing('lapsed', row.closed_on);
  if (row.expires_on && row.expires_on <= to) return standing('expired', row.expires_on);
  if (wasRevoked && !row.upheld_at) return standing('unknown');
  return standing(decision ? 'upheld' : 'waiting');
}

/** A risk expires as its day begins. Anything else ends during its day. */
const reaches = ({ status, endedOn }: Standing, from: Day) =>
  endedOn === null || (status === 'expired' ? endedOn > from : endedOn >= from);

/** A hotel's disputes that waited or were in force at some time in the period, oldest first. */
export async function readDisputesAsAt(
  { db, calendar }: { db: Database; calendar: Calendar },
  hotelId: number,
  span: Span,
): Promise<PastDispute[]> {
  const rows = await db
    .selectFrom('disputes')
    .selectAll()
    .where('property_id', '=', hotelId)
    .where('asked_at', '<=', span.end)
    .orderBy('id')
    .execute();
  return rows
    .map((row) => ({ ...row, ...standingOf(row, calendar, span) }))
    .filter((dispute) => reaches(dispute, span.from));
}
