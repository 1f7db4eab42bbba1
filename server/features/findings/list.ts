import { sql } from 'kysely';
import type { AnswerOf, QueryOf } from '#contract/call.ts';
import type { listFindings } from '#contract/calls/findings.ts';
import { SEVERITIES } from '#contract/catalogue/index.ts';
import { selectSpells, toSpell } from '#server/engine/findings/spells.ts';
import { page, sortKey } from '#server/platform/database/paging.ts';
import { isAnyOf } from '#server/platform/database/sql.ts';
import { selectMatching, type FindingNeeds } from './matching.ts';

type Request = QueryOf<typeof listFindings>;

async function readMatches(services: FindingNeeds, request: Request) {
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

/** The ids of the first findings that match, in the list's order, as one statement saw them. */
export async function matchingIds(services: FindingNeeds, request: Request, most: number): Promise<number[]> {
  const { rows } = await readMatches(services, { ...request, limit: most, offset: undefined });
  return rows.map(({ id }) => id);
}

export async function readList(
  services: FindingNeeds,
  request: Request,
): Promise<Omit<AnswerOf<typeof listFindings>, 'whole_from'>> {
  const { rows, total, today } = await readMatches(services, request);
  const spells = await selectSpells(services.db, today)
    .where(
      isAnyOf(
        'findings.id',
        rows.map(({ id }) => id),
      ),
    )
    .execute();
  const byId = new Map(spells.map((spell) => [spell.id, spell]));
  const findings = rows.flatMap((row) => {
    const spell = byId.get(row.id);
    return spell ? [toSpell({ ...spell, ...row })] : [];
  });
  return { findings, total };
}
