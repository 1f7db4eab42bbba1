// What attestations say for one template's requirement. It does no I/O.
import type { TemplateId } from '#contract/attestation-templates.ts';
import type { Gap } from '#contract/calls/evidence.ts';
import { groupBy } from '#contract/group-by.ts';
import type { GroupAtHotel, PastAttestation } from '#server/features/attestations/history.ts';
import type { Days, StretchState } from '#server/features/attestations/stretches.ts';
import { daysFrom, type Day } from '#server/platform/time/calendar.ts';
import type { Period } from '#server/platform/time/periods.ts';
import { sum } from '#server/scoring/curves.ts';
import { gapOf, type Weighed } from './gaps.ts';
import type { Roll } from './roll.ts';

export interface TemplateFacts {
  period: Period;
  roll: Roll;
  groupsAtHotels: GroupAtHotel[];
  attestations: PastAttestation[];
}

/** Where several groups came from one template, a day is as good as the worst of those that apply. */
const WORST_FIRST: StretchState[] = ['missing', 'expired', 'ticked', 'attested', 'not_applicable'];

const holds = ({ first, last }: Days, day: Day) => first <= day && day <= last;

/** Each hotel's state on each of its days, which is undefined while no group existed. */
function statesByHotel(roll: Roll, cells: GroupAtHotel[]) {
  const byHotel = groupBy(cells, ({ hotelId }) => hotelId);
  return Array.from(roll, ([hotelId, days]) => {
    const stretches = (byHotel.get(hotelId) ?? [])
      .flatMap((cell) => cell.stretches)
      .toSorted((one, other) => WORST_FIRST.indexOf(one.state) - WORST_FIRST.indexOf(other.state));
    return { hotelId, states: days.map((day) => stretches.find((stretch) => holds(stretch, day))?.state) };
  });
}

const daysIn =
  (...wanted: StretchState[]) =>
  ({ states }: { states: (StretchState | undefined)[] }) =>
    states.filter((state) => state && wanted.includes(state)).length;

function unusedGap({ first, last }: Period, groups: Days[]): Gap[] {
  const count = daysFrom(first, last).filter((day) => !groups.some((group) => holds(group, day))).length;
  return count === 0 ? [] : [{ kind: 'not_in_use', source: null, count, hotels: [] }];
}

export function weighTemplate(template: TemplateId, facts: TemplateFacts): Weighed {
  const cells = facts.groupsAtHotels.filter(({ group }) => group.template === template);
  const groups = new Map(cells.map(({ group }) => [group.groupId, group]));
  const hotels = statesByHotel(facts.roll, cells);
  const attestedDays = hotels.map(daysIn('attested')).filter((days) => days > 0);
  const approved = facts.attestations.filter(
    ({ status, groupId }) => status === 'approved' && groupId !== null && groups.has(groupId),
  );

  const support = {
    hotels: attestedDays.length,
    days: sum(attestedDays),
    of_days: sum(hotels.map(({ states }) => states.length)),
    at_end: null,
    findings: null,
    attestations: { approved: approved.length, files: sum(approved.map(({ files }) => files.length)) },
  };
  return {
    source: null,
    category: null,
    group_pids: [...groups.keys()],
    restsOn: { records: true },
    support: attestedDays.length > 0 ? support : null,
    gaps: [
      ...unusedGap(facts.period, [...groups.values()]),
      ...gapOf('no_attestation', null, hotels, daysIn('missing', 'expired')),
      ...gapOf('bare_tick', null, hotels, daysIn('ticked')),
      ...gapOf('not_applicable', null, hotels, daysIn('not_applicable')),
      ...gapOf('no_files', null, approved, ({ files }) => Number(files.length === 0)),
      ...gapOf('self_approved', null, approved, (each) => Number(each.decidedBy === each.submittedBy)),
    ],
  };
}
