import { sql } from 'kysely';
import type { AuditEntry } from '#contract/calls/audit.ts';
import { selectEntries, toEntry, type Reader } from '#server/outputs/audit-log/queries.ts';
import { csvFile, type Columns, type PackFile, type PackScope } from './pack-file.ts';

/** An entry can hold every weight, twice. */
const ENTRIES_AT_ONCE = 500;

const jsonOf = (values: object | null) => values && JSON.stringify(values);

const COLUMNS: Columns<AuditEntry> = {
  id: (entry) => entry.pid,
  at: (entry) => entry.at,
  actor: (entry) => entry.actor,
  actor_pid: (entry) => entry.actor_pid,
  via: (entry) => entry.via,
  ip: (entry) => entry.ip,
  kind: (entry) => entry.kind,
  action: (entry) => entry.action,
  subject: (entry) => entry.subject,
  hotel_pids: (entry) => entry.property_pids?.join(' '),
  values_withheld: (entry) => entry.has_other_hotels,
  before: (entry) => jsonOf(entry.before),
  after: (entry) => jsonOf(entry.after),
};

async function* readLog({ db, start, end }: PackScope, reader: Reader) {
  const all = selectEntries(db, reader, reader.hotels).where('at', '>=', start).where('at', '<=', end);
  let rest = all;
  for (;;) {
    const rows = await rest.orderBy('at').orderBy('id').limit(ENTRIES_AT_ONCE).execute();
    const last = rows.at(-1);
    if (!last) return;
    yield rows.map((row) => toEntry(reader, row));
    // Its time is read again, since a date would drop the microseconds.
    rest = all.where(
      sql<boolean>`(at, id) > ((select at from audit_entries where id = ${last.pid}), ${last.pid})`,
    );
  }
}

/** `reader` has only the chosen hotels: a pack is handed on, so it tells nothing of the taker's others. */
export const auditFile = (scope: PackScope, reader: Reader): PackFile =>
  csvFile('audit.csv', COLUMNS, readLog(scope, reader));
