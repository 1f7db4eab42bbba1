import { sql } from 'kysely';
import type { QueryOf } from '#contract/call.ts';
import type { listFindings, Spell } from '#contract/calls/findings.ts';
import { SEVERITIES } from '#contract/catalogue/index.ts';
import { selectSpells, toSpell, type SpellRow } from '#server/engine/findings/spells.ts';
import type { Database } from '#server/platform/database/database.ts';
import { page, sortKey } from '#server/platform/database/paging.ts';
import { isAnyOf } from '#server/platform/database/sql.ts';
import type { Day } from '#server/platform/time/calendar.ts';
import { selectMatching, type FindingNeeds } from './matching.ts';

type Request = QueryOf<typeof listFindings>;

export async function readMatches(services: FindingNeeds, request: Request) {
  const { query, view, today } = await selectMatching(services, request);
  const { rows, total } = await page(
    query.select(['findings.id', view.severity.as('severity'), view.dueOn.as('due_on')]),
    { ...request, search: undefined },
    {
      search: [],
      sorts: {
        severity: sql`array_position(${SEVERITIES}::text[], ${view.severity})`,
        opened_at: 'opened_at',
        closed_at: 'closed_at',
        due_on: view.dueOn,
        hotel: sql`(select ${sortKey('name')} from properties where id = findings.property_id)`,
        subject: sortKey('subject'),
        criterion: sql`(source, criterion)`,
      },
      defaultSort: 'severity',
      tieBreak: ['opened_at', 'findings.id'],
    },
  );
  return { rows, total, today };
}

type Match = Pick<SpellRow, 'id' | 'severity' | 'due_on'>;

/** Each with the severity and due day of its match, which may be a past day's. */
export async function readSpells(db: Database, today: Day, matches: Match[]): Promise<Spell[]> {
  const ids = matches.map(({ id }) => id);
  const rows = await selectSpells(db, today).where(isAnyOf('findings.id', ids)).execute();
  const byId = new Map(rows.map((row) => [row.id, row]));
  return matches.flatMap((match) => {
    const row = byId.get(match.id);
    return row ? [toSpell({ ...row, ...match })] : [];
  });
}

export async function readList(services: FindingNeeds, request: Request) {
  const { rows, total, today } = await readMatches(services, request);
  return { findings: await readSpells(services.db, today, rows), total };
}
