import { sql } from 'kysely';
import type { BlindSpots } from '#contract/calls/attention.ts';
import { HOTEL_SIZE, type SourceId } from '#contract/catalogue/index.ts';
import { missingSources, watchOf } from '#server/engine/coverage/watch.ts';
import { sortKey } from '#server/platform/database/paging.ts';
import { isPresent, type AttentionNeeds } from './records.ts';

const readOpenHotels = (services: AttentionNeeds) =>
  services.db
    .selectFrom('properties')
    .leftJoin('daily_records as record', (join) =>
      join.onRef('record.property_id', '=', 'id').on(isPresent(services)),
    )
    .select(['id as pid', 'name', 'expected_machines', 'agents'])
    .select(sql<boolean>`record.day is not null`.as('isScored'))
    .where('status', '=', 'open')
    .orderBy(sortKey('name'))
    .execute();

const named = ({ pid, name }: { pid: number; name: string }) => ({ pid, name });

const shortfall = (hotel: BlindSpots['missing_agents'][number]) => hotel.expected_machines - hotel.agents;

export async function readBlindSpots(services: AttentionNeeds): Promise<BlindSpots> {
  const [hotels, watch] = await Promise.all([readOpenHotels(services), watchOf(services.cache)]);
  const scored = hotels.filter(({ isScored }) => isScored);
  const lacks = (pid: number, source: SourceId) => missingSources(watch, pid).includes(source);

  return {
    open_hotels: hotels.length,
    unscored: hotels.filter(({ isScored }) => !isScored).map(named),
    missing_sources: watch.expected
      .map((source) => ({ source, hotels: scored.filter(({ pid }) => lacks(pid, source)).map(named) }))
      .filter((missing) => missing.hotels.length > 0),
    missing_agents: scored
      .filter(({ pid }) => !lacks(pid, HOTEL_SIZE.source))
      .map((hotel) => ({
        ...named(hotel),
        agents: hotel.agents ?? 0,
        expected_machines: hotel.expected_machines ?? 0,
      }))
      .filter((hotel) => shortfall(hotel) > 0)
      .toSorted((one, other) => shortfall(other) - shortfall(one)),
  };
}

export const countBlindSpots = ({ unscored, missing_sources, missing_agents }: BlindSpots) =>
  Math.min(unscored.length, 1) + missing_sources.length + missing_agents.length;
