import { sql } from 'kysely';
import type { QueryOf } from '#contract/call.ts';
import type { AuditEntry, AuditKind, AuditValues, listAuditEntries } from '#contract/calls/audit.ts';
import { LANGUAGES } from '#contract/fields.ts';
import { folded, page } from '#server/platform/database/paging.ts';
import { json, storable } from '#server/platform/database/sql.ts';
import type { Needs } from '#server/platform/services.ts';
import { translator } from '#server/platform/translation/translate.ts';

export type Author = Pick<AuditEntry, 'actor' | 'via' | 'ip'>;

/** Whoever has the server's own computer, where there is no sign-in. */
export const OPERATOR: Author = { actor: 'hotel-posture', via: 'command', ip: null };

export interface Deed {
  kind: AuditKind;
  action: string;
  subject?: string;
  before?: AuditValues | null;
  after?: AuditValues | null;
}

export async function record(
  { db, clock }: Needs<'db' | 'clock'>,
  author: Author,
  deed: Deed,
): Promise<void> {
  const { kind, action, subject = '', before = null, after = null } = deed;
  // So that a search finds an entry by the words that the page shows for it.
  const wordings = LANGUAGES.map((language) => translator(language)(`auditActions.${action}`));
  const searched = [
    author.actor,
    author.ip,
    action,
    ...wordings,
    subject,
    JSON.stringify([before, after]),
  ].join('\n');
  await db
    .insertInto('audit_entries')
    .values({
      ...author,
      at: clock.now(),
      kind,
      action,
      subject,
      before: before && json(before),
      after: after && json(after),
      searched: sql`fold(${storable(searched)})`,
    })
    .execute();
}

export async function readEntries(
  { db, calendar }: Needs<'db' | 'calendar'>,
  request: QueryOf<typeof listAuditEntries>,
) {
  const { kind, from, to, ...paging } = request;
  let entries = db
    .selectFrom('audit_entries')
    .select(['id as pid', 'at', 'actor', 'via', 'ip', 'kind', 'action', 'subject', 'before', 'after']);
  if (kind) entries = entries.where('kind', '=', kind);
  if (from) entries = entries.where('at', '>=', calendar.startOf(from));
  if (to) entries = entries.where('at', '<=', calendar.endOf(to));

  const { rows, total } = await page(entries, paging, {
    search: (text) => sql<boolean>`strpos(searched, fold(${text})) > 0`,
    sorts: {
      at: 'at',
      actor: folded('actor'),
      action: folded('action'),
      subject: folded('subject'),
      name: folded('subject'),
    },
    defaultSort: '-at',
    tieBreak: ['id'],
  });
  return { entries: rows.map((row) => ({ ...row, at: row.at.toISOString() })), total };
}
