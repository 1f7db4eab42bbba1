import type { Fix, CriterionFixes } from '#contract/calls/fixes.ts';
import { readFixList } from '#server/features/fixes/fix-list.ts';
import type { FixNeeds } from '#server/features/fixes/hotel.ts';

const BEST_FIXES = 5;

/** One criterion's fixes are merged into one entry, so that five disks do not fill the list. */
export interface BestFix extends CriterionFixes {
  /** The machines, sites or manual group to attend to, best first. */
  subjects: string[];
}

/** As of now: findings are not kept for past days. */
export async function readBestFixes(services: FixNeeds, hotelId: number): Promise<BestFix[]> {
  const { groups, fixes } = await readFixList(services, hotelId);
  return groups.slice(0, BEST_FIXES).map((group) => {
    const isOfGroup = ({ source, criterion }: Fix) =>
      source === group.source && criterion === group.criterion;
    return { ...group, subjects: [...new Set(fixes.filter(isOfGroup).map(({ subject }) => subject))] };
  });
}
