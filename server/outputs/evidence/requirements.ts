import type { Gap, NotCovered, Requirement } from '#contract/calls/evidence.ts';
import { REQUIREMENT_NUMBERS, type RequirementId } from '#contract/requirements.ts';
import { daysFrom } from '#server/platform/time/calendar.ts';
import type { Weighed } from './gaps.ts';

function uncoveredGap(notCovered: NotCovered[], restsOn: Weighed['restsOn']): Gap[] {
  const days = notCovered.filter(({ by }) => restsOn[by]).flatMap(({ from, to }) => daysFrom(from, to));
  return days.length === 0
    ? []
    : [{ kind: 'not_covered', source: null, count: new Set(days).size, hotels: [] }];
}

/** Without support there is no evidence, however few gaps were found. */
export function toRequirement(id: RequirementId, weighed: Weighed, notCovered: NotCovered[]): Requirement {
  const { restsOn, ...found } = weighed;
  const gaps = [...uncoveredGap(notCovered, restsOn), ...found.gaps];
  const supported = gaps.length > 0 ? 'gaps' : 'no_gaps_found';
  return {
    id,
    ...REQUIREMENT_NUMBERS[id],
    status: found.support ? supported : 'no_evidence',
    ...found,
    gaps,
  };
}
