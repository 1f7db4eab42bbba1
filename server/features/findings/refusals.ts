// A question that cannot be answered is refused, since an empty list would read as good news.
import { CLOSURE_FILTERS, type FindingQuery } from '#contract/calls/findings.ts';
import type { Catalogue } from '#contract/catalogue/index.ts';
import type { Caller } from '#server/api/access/caller.ts';
import { requireHotels } from '#server/api/access/hotel-rights.ts';
import type { Database } from '#server/platform/database/database.ts';
import { Refusal } from '#server/platform/problems/failure.ts';
import type { Day } from '#server/platform/time/calendar.ts';
import { criteriaInCategory, criteriaNamed } from './criteria.ts';

export function checkOrder(from?: Day, to?: Day): void {
  if (from && to && from > to) throw new Refusal(400, 'days_out_of_order', { from, to });
}

export function checkFilters(filters: FindingQuery, sources: Catalogue, today: Day): void {
  const { status, as_of, overdue, min_age = 0, max_age = Infinity, criterion, category } = filters;
  if (as_of && as_of > today) throw new Refusal(400, 'findings_of_future_day', { day: as_of, today });
  if (status === 'closed' && as_of) throw new Refusal(400, 'closed_findings_as_of');
  if (status === 'closed' && overdue) throw new Refusal(400, 'closed_findings_overdue');
  const ofClosed = CLOSURE_FILTERS.find((name) => filters[name] !== undefined);
  if (ofClosed && status !== 'closed' && status !== 'all')
    throw new Refusal(400, 'filter_of_closed_findings', { filter: ofClosed });
  checkOrder(filters.opened_from, filters.opened_to);
  checkOrder(filters.closed_from, filters.closed_to);
  if (min_age > max_age) throw new Refusal(400, 'ages_out_of_order', { min: min_age, max: max_age });
  if (criterion && criteriaNamed(sources, criterion).length === 0)
    throw new Refusal(400, 'no_such_finding_criterion', { criterion });
  if (category && criteriaInCategory(sources, category).length === 0)
    throw new Refusal(400, 'no_such_finding_category', { category });
}

interface Request {
  db: Database;
  caller: Pick<Caller, 'hotels'>;
  tags: string[];
  query: FindingQuery;
}

export async function checkHotel({ db, caller, tags, query: { hotel } }: Request): Promise<void> {
  // A hotel that lacks one of the tags is out of `caller.hotels` too, and rightly has no findings.
  if (hotel === undefined || tags.length > 0) return;
  requireHotels(caller.hotels, [hotel]);
  const found = await db.selectFrom('properties').select('id').where('id', '=', hotel).executeTakeFirst();
  if (!found) throw new Refusal(404, 'no_such_property');
}
