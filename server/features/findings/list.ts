import { sql } from 'kysely';
import type { QueryOf } from '#contract/call.ts';
import type { listFindings, Spell } from '#contract/calls/findings.ts';
import { selectSpells, toSpell, type SpellRow } from '#server/engine/findings/spells.ts';
import type { Database } from '#server/platform/database/database.ts';
import { page, sortKey } from '#server/platform/database/paging.ts';
import { isAnyOf } from '#server/platform/database/sql.ts';
import type { Day } from '#server/platform/time/calendar.ts';
import { selectMatching, type FindingNeeds, type Matching } from './matching.ts';
import { endsAt, rankOf } from './viewpoint.ts';

type Request = QueryOf<typeof listFindings>;

/** `severity` means the most severe first, and among equals the newest: both descending. */
const SEVERITY_SORTS: Record<string, Request['sort']> = { severity: '-severity', '-severity': 'severity' };

const FEW_MATCHES = 2000;

/**
 * To fill a page, the planner follows the list's order until it has enough. For a rare word that would visit all of
 * history row by row, and reading it straight through is several times quicker.
 */
async function narrowIfFew({ db }: FindingNeeds, query: Matching) {
  const first = await query
    .select('findings.id')
    .limit(FEW_MATCHES + 1)
    .execute();
  const ids = first.map(({ id }) => id);
  return ids.length > FEW_MATCHES ? query : db.selectFrom('findings').where(isAnyOf('findings.id', ids));
}

/** The page's findings, as ids. What is costly to select is left to `readSpells`, which spares the skipped rows. */
export async function readMatches(services: FindingNeeds, request: Request) {
  const { limit, offset, sort = 'severity', search, status = 'open', as_of } = request;
  const { query, view, today } = await selectMatching(services, request);
  const searchesHistory = search && status !== 'open' && !as_of;
  const matching = searchesHistory ? await narrowIfFew(services, query) : query;

  const { rows, total } = await page(
    matching
      .leftJoin('properties', 'properties.id', 'property_id')
      .select(['findings.id', view.severity.as('severity'), view.dueOn.as('due_on')]),
    { limit, offset, sort: SEVERITY_SORTS[sort] ?? sort },
    {
      search: [],
      sorts: {
        severity: rankOf(view.severity),
        opened_at: 'opened_at',
        closed_at: endsAt,
        due_on: view.dueOn,
        hotel: sortKey('properties.name'),
        subject: sortKey('subject'),
        criterion: sql`source || ' ' || criterion collate "C"`,
      },
      defaultSort: '-severity',
      tieBreak: ['opened_at', 'findings.id'],
      joined: { hotel: 'properties.id' },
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
