import { TEMPLATE_IDS } from '#contract/attestation-templates.ts';
import type { Evidence } from '#contract/calls/evidence.ts';
import { SIGNALS } from '#contract/catalogue/index.ts';
import { compareNames } from '#contract/names.ts';
import { hotelsInPeriod } from '#server/engine/history/names.ts';
import type { Needs } from '#server/engine/services.ts';
import { readGroupsAtHotels, readPastAttestations } from '#server/features/attestations/history.ts';
import { endOfDay, present } from '#server/features/findings/viewpoint.ts';
import { addDays } from '#server/platform/time/calendar.ts';
import type { Period } from '#server/platform/time/periods.ts';
import { readExceptionCounts, readFlows, readOpenCounts } from './finding-counts.ts';
import { readNotCovered } from './not-covered.ts';
import { ownOrigins, signalOrigin } from './origins.ts';
import { readPastSources } from './past-sources.ts';
import { toRequirement } from './requirements.ts';
import { readRoll } from './roll.ts';
import { weighSignal } from './signals.ts';
import { readDayReadings, readSourceDays } from './source-days.ts';
import { weighTemplate } from './templates.ts';
import { readUnscanned } from './unscanned.ts';

/** Of the hotels that `db` is confined to. The period ends today at the latest. */
export async function gatherEvidence(
  services: Needs<'db' | 'cache' | 'clock' | 'calendar'>,
  period: Period,
): Promise<Evidence> {
  const { db, clock, calendar } = services;
  const { first, last } = period;
  const is_unfinished = last >= calendar.dayOf(clock.now());
  const hotels = await hotelsInPeriod(db, calendar, period);
  const ids = hotels.map(({ id }) => id);

  const [roll, notCovered, ownSources] = await Promise.all([
    readRoll(services, ids, period),
    readNotCovered(db, ids, period),
    readPastSources(db, { start: calendar.startOf(first), end: calendar.endOf(last) }),
  ]);
  const origins = [...SIGNALS.map(signalOrigin), ...ownOrigins(ownSources)];
  const asked = { hotelIds: ids, origins };
  const lastRecorded = Array.from(roll.values(), (days) => days.at(-1) ?? first)
    .toSorted()
    .at(-1);
  const beforeLedger = notCovered.find(({ by }) => by === 'ledger');
  const inLedger = { first: beforeLedger ? addDays(beforeLedger.to, 1) : first, last };

  const [sourceDays, lastDay, open, flows, exceptions, unscanned, groupsAtHotels, attestations] =
    await Promise.all([
      readSourceDays(services, ids, period),
      lastRecorded ? readDayReadings(db, ids, lastRecorded) : null,
      readOpenCounts(db, asked, is_unfinished ? present(last) : endOfDay(last, calendar)),
      inLedger.first <= last ? readFlows(services, asked, inLedger) : null,
      readExceptionCounts(services, asked, period),
      readUnscanned(db, ids, calendar.endOf(last)),
      readGroupsAtHotels(services, { ...period, hotels: ids }),
      readPastAttestations(services, { ...period, hotels: ids }),
    ]);
  const facts = {
    period,
    roll,
    sourceDays,
    lastDay,
    open,
    flows,
    exceptions,
    unscanned,
    groupsAtHotels,
    attestations,
  };

  return {
    from: first,
    to: last,
    is_unfinished,
    hotels: hotels
      .map(({ id, name, code }) => ({ pid: id, name, code }))
      .toSorted((one, other) => compareNames(one.name, other.name)),
    own_sources: ownSources.map(({ id, name, checks }) => ({ id, name, checks })),
    not_covered: notCovered,
    requirements: [
      ...origins.map((origin) => toRequirement(origin.id, weighSignal(origin, facts), notCovered)),
      ...TEMPLATE_IDS.map((template) => toRequirement(template, weighTemplate(template, facts), notCovered)),
    ],
  };
}
