import { sql } from 'kysely';
import type { DnsFigures, EndpointFigures } from '#contract/calls/dashboard.ts';
import { unpackInputs } from '#server/engine/daily-inputs/store.ts';
import type { Database } from '#server/platform/database/database.ts';
import { within, type Period } from '#server/platform/time/periods.ts';

type Figures<Row> = Omit<Row, 'created_at' | 'day'> | undefined;

/** The v1 protocol needs a number of risks even for a day on which they were not measured. */
const withRisk = <Stored extends { risk?: number }>(figures: Stored) => ({
  ...figures,
  risk: figures.risk ?? 0,
  ...(figures.risk === undefined && { is_risk_measured: false }),
});

/** One row a day for each source that had data, newest first. */
export async function readDetails(db: Database, code: string, period: Period) {
  const hotelId = db
    .selectFrom('properties')
    .select('id')
    .where(sql`lower(code)`, '=', sql`lower(${code})`);
  const stored = await db
    .selectFrom('daily_records as record')
    .innerJoin('daily_inputs as inputs', (join) =>
      join.onRef('inputs.property_id', '=', 'record.property_id').onRef('inputs.day', '=', 'record.day'),
    )
    .select(['record.day', 'written_at', 'outline_id', 'numbers'])
    .where('record.property_id', '=', hotelId)
    .where(within(period, 'record.day'))
    .orderBy('record.day', 'desc')
    .execute();
  const rows = (await unpackInputs(db, stored)).map(({ day, written_at, readings }) => ({
    day,
    written_at,
    endpoint: readings.sentinelOne?.figures as Figures<Omit<EndpointFigures, 'risk'> & { risk?: number }>,
    dns: readings.dnsFilter?.figures as Figures<DnsFigures>,
  }));

  const dated = ({ day, written_at }: (typeof rows)[number]) => ({
    day,
    created_at: written_at.toISOString(),
  });
  return {
    scoresSentinelOne: rows.flatMap((row) =>
      row.endpoint ? [{ ...withRisk(row.endpoint), ...dated(row) }] : [],
    ),
    scoresDnsFilter: rows.flatMap((row) => (row.dns ? [{ ...row.dns, ...dated(row) }] : [])),
  };
}
