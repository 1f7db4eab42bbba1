import type { CriterionFixes, Fix, FixList } from '#contract/calls/fixes.ts';
import { readFixList } from '#server/features/fixes/fix-list.ts';
import type { FixNeeds } from '#server/features/fixes/hotel.ts';

const BEST_FIXES = 5;

/** One criterion's fixes are merged into one entry, so that five disks do not fill the list. */
export interface BestFix extends CriterionFixes {
  /** The machines, sites, people or manual group to attend to, best first. A count names none. */
  subjects: string[];
}

export interface PresentFixes extends Pick<FixList, 'unlisted'> {
  best: BestFix[];
}

const isLike = (one: Fix | CriterionFixes) => (other: Fix) =>
  one.source === other.source && one.criterion === other.criterion;

const subjectsOf = (fixes: Fix[]) => [...new Set(fixes.flatMap(({ subject }) => subject || []))];

/** As of now. What is urgent leads, even an event that no fix takes back. */
export async function readBestFixes(services: FixNeeds, hotelId: number): Promise<PresentFixes> {
  const { urgent, groups, fixes, unlisted } = await readFixList(services, hotelId);
  const events = urgent.filter(({ is_fixable }) => !is_fixable);
  const ofEvents = events.flatMap((event): BestFix[] => {
    const alike = events.filter(isLike(event));
    const { source, criterion } = event;
    const counts = { count: alike.length, urgent: alike.length };
    return alike[0] === event
      ? [{ source, criterion, ...counts, points: 0, minutes: 0, subjects: subjectsOf(alike) }]
      : [];
  });
  const turnOf = (fix: CriterionFixes) => (fix.urgent > 0 ? urgent.findIndex(isLike(fix)) : urgent.length);
  const best = [...ofEvents, ...groups]
    .map((fix) => ({ fix, turn: turnOf(fix) }))
    .toSorted((one, other) => one.turn - other.turn)
    .slice(0, BEST_FIXES)
    .map(({ fix }) => ({ subjects: subjectsOf(fixes.filter(isLike(fix))), ...fix }));
  return { best, unlisted };
}
