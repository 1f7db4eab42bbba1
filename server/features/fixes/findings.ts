import type { Finding } from '#contract/calls/findings.ts';
import { catalogue, sourcesIn, type SourceId } from '#contract/catalogue/index.ts';
import { compareNames } from '#contract/names.ts';
import { inspectSource } from '#server/connectors/any-source.ts';
import { readActiveDisputes } from '#server/engine/exceptions/queries.ts';
import type { Inspection, SourceFinding } from '#server/engine/inspection.ts';
import type { Day } from '#server/platform/time/calendar.ts';
import { readHotel, type FixNeeds, type Hotel } from './hotel.ts';

/** A finding as the API returns it, with its source's internal fields. */
export interface CollectedFinding extends Pick<SourceFinding, 'key' | 'criteria' | 'effect'> {
  finding: Finding;
}

export interface HotelFindings {
  found: CollectedFinding[];
  inspections: Map<SourceId, Inspection>;
}

const idOf = (source: SourceId, key: string) => `${source}:${key}`;

/** The sources that these finding ids belong to. */
export const sourcesOf = (ids: string[]) =>
  sourcesIn(catalogue).filter((source) => ids.some((id) => id.startsWith(idOf(source, ''))));

/** A hotel's findings from these sources, each as of its last arrival. */
export async function collectFindings(
  services: FixNeeds,
  hotel: Hotel,
  sources = sourcesIn(hotel.model),
): Promise<HotelFindings> {
  const { db, calendar } = services;
  const [active, ...inspected] = await Promise.all([
    readActiveDisputes(db, hotel.id, calendar.dayOf(hotel.now)),
    ...sources
      .filter((source) => hotel.readings[source])
      .map(async (source) => ({ source, inspection: await inspectSource(services, source, hotel) })),
  ]);
  const inspections = new Map<SourceId, Inspection>();
  for (const { source, inspection } of inspected) if (inspection) inspections.set(source, inspection);

  const disputes = new Map(
    active.map(({ source, finding_key, ...mark }) => [idOf(source, finding_key), mark]),
  );

  function describe(
    source: SourceId,
    { key, criteria, effect, since, cap, ...own }: SourceFinding,
  ): CollectedFinding {
    const id = idOf(source, key);
    const finding: Finding = {
      id,
      source,
      criterion: criteria[0],
      subject: own.subject,
      detail: own.detail ?? '',
      count: own.count ?? null,
      since: since instanceof Date ? calendar.dayOf(since) : since,
      fades_on: own.fadesOn ?? null,
      cap: cap?.value ?? null,
      cap_lifts_on: cap?.liftsOn ?? null,
      is_fixable: effect !== undefined,
      can_be_false_positive: !own.isCertain,
      dispute: disputes.get(id) ?? null,
    };
    return { key, criteria, effect, finding };
  }

  const found = [...inspections].flatMap(([source, { findings }]) =>
    findings.map((one) => describe(source, one)),
  );
  return { found, inspections };
}

export const byName = (one: Finding, other: Finding) =>
  compareNames(one.subject, other.subject) || compareNames(one.id, other.id);
export const byDay = (one: Day | null, other: Day | null) =>
  Number((one ?? '') > (other ?? '')) - Number((one ?? '') < (other ?? ''));

/** The machines or events behind one criterion, newest first. Accepted risks cost points, so they are among them. */
export async function readFindings(
  services: FixNeeds,
  hotelId: number,
  { source, criterion }: { source: SourceId; criterion: string },
): Promise<Finding[]> {
  const { found } = await collectFindings(services, await readHotel(services, hotelId), [source]);
  return found
    .filter(({ criteria }) => criteria.includes(criterion))
    .map(({ finding }) => finding)
    .toSorted((one, other) => byDay(other.since, one.since) || byName(one, other));
}
