import { sql } from 'kysely';
import { MOST_URGENT_LISTED, type Attention } from '#contract/calls/attention.ts';
import type { SourceId } from '#contract/catalogue/index.ts';
import { hotelCodes } from '#server/accounts/users/queries.ts';
import { sortKey } from '#server/platform/database/paging.ts';
import { NO_CAP } from '#server/scoring/curves.ts';
import { readDrops } from './drops.ts';
import { attentionQueries } from './queries.ts';
import type { AttentionNeeds, Viewer } from './records.ts';
import { hasUrgentFinding, readUrgent } from './urgent.ts';
import { readWeightFalls } from './weight-falls.ts';

type Queries = ReturnType<typeof attentionQueries>;

const readCapped = ({ capped }: Queries) =>
  capped
    .select(['name', 'cap', sql<number>`least(${NO_CAP}, measured + bonus)`.as('uncapped')])
    .select(
      sql<SourceId | null>`(
        select min(source) from readings
        where readings.property_id = record.property_id and (reading ->> 'cap')::float8 = record.cap
      )`.as('source'),
    )
    .select(hasUrgentFinding.as('has_urgent_finding'))
    .orderBy('cap')
    .orderBy(sortKey('name'))
    .execute();

export const readStale = (stale: Queries['stale']) =>
  stale
    .select([
      sql<string>`min((
        select reading ->> 'arrivedAt' from readings
        where readings.property_id = record.property_id and readings.source = stale.source
      ))`.as('since'),
      sql<Attention['stale'][number]['hotels']>`
        jsonb_agg(jsonb_build_object('pid', id, 'name', name) order by ${sortKey('name')})`.as('hotels'),
    ])
    .orderBy('since')
    .execute();

const readUnlinked = ({ unlinked }: Queries) =>
  unlinked
    .select(sql<string[]>`jsonb_agg(name order by ${sortKey('name')})`.as('sites'))
    .orderBy('source')
    .execute();

const readListedAdmins = ({ listedAdmins }: Queries) =>
  listedAdmins
    .select([sql<string>`firstname || ' ' || lastname`.as('name'), hotelCodes.as('hotels')])
    .orderBy('id')
    .execute();

async function readDisputes({ disputes }: Queries) {
  const rows = await disputes
    .select(['name as property_name', 'kind', 'source', 'criterion', 'subject', 'asked_at'])
    .orderBy('disputes.id')
    .execute();
  return rows.map((row) => ({ ...row, asked_at: row.asked_at.toISOString() }));
}

export async function readLists(services: AttentionNeeds, viewer: Viewer): Promise<Attention> {
  const queries = attentionQueries(services, viewer);
  const [urgent, capped, drops, weight_changes, stale, unlinked, listed_admins, disputes] = await Promise.all(
    [
      readUrgent(services, { limit: MOST_URGENT_LISTED }),
      readCapped(queries),
      readDrops(services, viewer),
      readWeightFalls(services, viewer),
      readStale(queries.stale),
      readUnlinked(queries),
      readListedAdmins(queries),
      readDisputes(queries),
    ],
  );
  return { urgent, capped, drops, weight_changes, stale, unlinked, listed_admins, disputes };
}
