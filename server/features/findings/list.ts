import { sql } from 'kysely';
import type { QueryOf } from '#contract/call.ts';
import type { listFindings, Spell } from '#contract/calls/findings.ts';
import { formerTextsOn } from '#server/engine/findings/former-texts.ts';
import { selectSpells, toSpell, type SpellRow } from '#server/engine/findings/spells.ts';
import { hotelNameAt } from '#server/engine/history/names.ts';
import type { Database } from '#server/platform/database/database.ts';
import { orderOf, readPage, sortKey } from '#server/platform/database/paging.ts';
import { isAnyOf } from '#server/platform/database/sql.ts';
import type { Day } from '#server/platform/time/calendar.ts';
import { countOf, selectMatching, type FindingNeeds, type Matching } from './matching.ts';
import { narrowIfFew, shortlist } from './shortcuts.ts';
import { capRank, endsAt, rankOf, type Viewpoint } from './viewpoint.ts';

type Request = QueryOf<typeof listFindings>;

/** `severity` means the most severe first, then the lowest cap, then the newest: all descending. */
const SEVERITY_SORTS: Record<string, Request['sort']> = { severity: '-severity', '-severity': 'severity' };

/** A text as the list shows it, which on a past day may be a former one. */
const textIn = ({ day, end }: Viewpoint, text: 'subject' | 'criterion') =>
  end ? sql`coalesce(${formerTextsOn(day)} ->> ${sql.lit(text)}, ${sql.ref(text)})` : sql.ref(text);

/** What is costly to select is left to `readSpells`, which spares the rows that an offset skips. */
function readRows(query: Matching, view: Viewpoint, { limit, offset, sort = 'severity' }: Request) {
  const { column } = orderOf(sort);
  return readPage(
    query
      .select(['findings.id', view.severity.as('severity'), view.dueOn.as('due_on')])
      .$if(column === 'hotel', (rows) => rows.innerJoin('properties', 'properties.id', 'property_id')),
    { limit, offset, sort: SEVERITY_SORTS[sort] ?? sort },
    {
      sorts: {
        severity: rankOf(view.severity),
        opened_at: 'opened_at',
        closed_at: endsAt,
        due_on: view.dueOn,
        hotel: sortKey('properties.name'),
        subject: sql`sort_key(${textIn(view, 'subject')}) collate "C"`,
        criterion: sql`source || ' ' || ${textIn(view, 'criterion')} collate "C"`,
      },
      defaultSort: '-severity',
      tieBreak: [...(column === 'severity' ? [capRank] : []), 'opened_at', 'findings.id'],
    },
  );
}

/** The page's findings as ids, and a way to count all that match. */
export async function readMatches(services: FindingNeeds, request: Request) {
  const { limit, offset } = request;
  const { query, view, today } = await selectMatching(services, request);
  const matching = await narrowIfFew(services.db, query, request);
  const rows = await readRows(shortlist(services.db, matching, view, request), view, request);
  const isWhole = !offset && (limit === undefined || rows.length < limit);
  return { rows, count: async () => (isWhole ? rows.length : countOf(matching)), view, today };
}

type Match = Pick<SpellRow, 'id' | 'severity' | 'due_on'>;

async function readWordedThen(spells: ReturnType<typeof selectSpells>, day: Day, end: Date) {
  const rows = await spells
    .select([formerTextsOn(day).as('former'), hotelNameAt('findings.property_id', end).as('name_then')])
    .execute();
  return rows.map((row): SpellRow => ({ ...row, ...row.former, hotel_name: row.name_then }));
}

/** Each with the severity and due day of its match. On a past day, its texts and its hotel's name are that day's too. */
export async function readSpells(
  db: Database,
  { today, view }: { today: Day; view: Viewpoint },
  matches: Match[],
): Promise<Spell[]> {
  const ids = matches.map(({ id }) => id);
  const spells = selectSpells(db, today).where(isAnyOf('findings.id', ids));
  const rows = await (view.end ? readWordedThen(spells, view.day, view.end) : spells.execute());
  const byId = new Map(rows.map((row) => [row.id, row]));
  return matches.flatMap((match) => {
    const row = byId.get(match.id);
    return row ? [toSpell({ ...row, ...match })] : [];
  });
}

/** A spell tells whether its risk is accepted now, so no reader could work this out for a past day. */
async function markOverdue(db: Database, view: Viewpoint, spells: Spell[]): Promise<Spell[]> {
  const pids = spells.map(({ pid }) => pid);
  const rows = await db
    .selectFrom('findings')
    .select('id')
    .where(isAnyOf('findings.id', pids))
    .where(view.isOverdue)
    .execute();
  const overdue = new Set(rows.map(({ id }) => id));
  return spells.map((spell) => ({ ...spell, was_overdue: overdue.has(spell.pid) }));
}

export async function readList(services: FindingNeeds, request: Request) {
  const { db } = services;
  const { rows, count, view, today } = await readMatches(services, request);
  const [total, findings] = await Promise.all([
    count(),
    readSpells(db, { today, view }, rows).then((spells) =>
      view.end ? markOverdue(db, view, spells) : spells,
    ),
  ]);
  return { findings, total };
}
