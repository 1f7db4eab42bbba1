// Own sources' files, read and planned with no database.
import { mapping as mappingSchema } from '#contract/calls/own-imports.ts';
import { NEW_CHECK, type OwnCheck } from '#contract/calls/own-sources.ts';
import { checkId } from '#contract/catalogue/own-sources.ts';
import { answerOf } from '#server/connectors/own-sources/import/answer.ts';
import { planImport } from '#server/connectors/own-sources/import/plan.ts';
import { readResultsFile } from '#server/connectors/own-sources/import/read-file.ts';
import { assess, type HotelResults } from '#server/connectors/own-sources/levels.ts';
import { groupBy } from '#contract/group-by.ts';
import { resultsFile } from './own-sources.ts';

export const HOTELS = [
  { pid: 1, code: 'HBV', name: 'Harbour View', isSold: false },
  { pid: 2, code: 'ALD', name: 'Château Alder', isSold: false },
  { pid: 3, code: 'OLD', name: 'Old Mill', isSold: true },
];

export const checkOf = (pid: number, name: string, kind: OwnCheck['kind'], fields = {}): OwnCheck => ({
  ...NEW_CHECK,
  pid,
  id: checkId({ kind, pid }),
  name,
  kind,
  ...fields,
});

const CHECKS = [
  checkOf(1, 'Training', 'share'),
  checkOf(2, 'Holes', 'open'),
  checkOf(3, 'Clicks', 'share', { counts_only: true }),
];

export const fileOf = (...lines: string[]) => Buffer.from(lines.join('\n'));

/** A source that remembers what it was sent, as the server does. Rows are in our own columns. */
export function heldSource({ checks = CHECKS, hotels = HOTELS, mapping = null as object | null } = {}) {
  const source = { checks, stale_after_days: 45, mapping: mapping && mappingSchema.parse(mapping) };
  const now = new Date('2026-06-17T12:00:00Z');
  const held = new Map<number, HotelResults>();
  const resultsAt = (hotelId: number): HotelResults => held.get(hotelId) ?? new Map();

  function findingsAt(hotelId: number) {
    const scope = {
      hotelId,
      sites: [],
      asOf: now,
      size: 30,
      falsePositives: new Set<string>(),
      openSpells: [],
    };
    return assess(source, resultsAt(hotelId), scope).findings;
  }

  function stateOf(hotel) {
    const byCheck = groupBy(findingsAt(hotel.pid), ({ criteria }) => criteria[0]);
    const open = new Map([...byCheck].map(([id, findings]) => [id, findings.map(({ key }) => key)]));
    return { hotel, results: resultsAt(hotel.pid), open, falsePositives: new Set<string>() };
  }

  async function send(rows: string[] | Uint8Array, query = {}) {
    const file = await readResultsFile(Array.isArray(rows) ? resultsFile(rows) : rows, {
      source,
      hotels,
      ...query,
    });
    const states = hotels.filter(({ isSold }) => !isSold).map(stateOf);
    const plans = await planImport(source, states, file, { now, asOf: now, madeBy: now });
    for (const { hotel, results } of plans) held.set(hotel.pid, results);
    const answer = answerOf(file, plans, false);
    return {
      ...answer,
      causes: answer.rejected.map(({ problem }) => problem?.code),
      noted: answer.notes?.map(({ code }) => code),
    };
  }

  /** Such as `{ 'HBV Training': '1/2', 'HBV Holes': '3' }`, of what failed. */
  const levels = () =>
    Object.fromEntries(
      hotels.flatMap(({ pid, code }) =>
        checks.flatMap((check) => {
          const result = resultsAt(pid).get(check.pid);
          if (!result) return [];
          return [[`${code} ${check.name}`, [result.failed, result.total ?? []].flat().join('/')]];
        }),
      ),
    );

  return { send, levels, resultsAt, findingsAt };
}
