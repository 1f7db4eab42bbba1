import { sql, type Expression } from 'kysely';
import type { FindingQuery } from '#contract/calls/findings.ts';
import { catalogueWith } from '#contract/catalogue/with-own.ts';
import { readSourceNames } from '#server/engine/own-sources/names.ts';
import type { Needs } from '#server/engine/services.ts';
import { addDays, type Calendar } from '#server/platform/time/calendar.ts';
import { answersToAny, canOnlyFade, criteriaInCategory, criteriaNamed } from './criteria.ts';
import { closedWithin, isOnTime, openedWithin } from './milestones.ts';
import { checkFilters } from './refusals.ts';
import { searchCondition } from './search.ts';
import { endOfDay, endsAt, present, rankOf, type Viewpoint } from './viewpoint.ts';

export type FindingNeeds = Needs<'db' | 'clock' | 'calendar'>;

/** An open finding's age is in calendar days. A closed one's is how many whole days it lasted. */
const isAtLeast = (days: number, view: Viewpoint, calendar: Calendar) => sql<boolean>`(
  findings.opened_at <= ${calendar.endOf(addDays(view.day, -days))}
  and (${view.isOpen} or findings.closed_at - findings.opened_at >= make_interval(days => ${days}))
)`;

const not = (condition: Expression<boolean>) => sql<boolean>`not ${condition}`;

/** The findings that a request's filters and search leave. Lists and groups both start from it, and so agree. */
export async function selectMatching({ db, clock, calendar }: FindingNeeds, filters: FindingQuery) {
  const today = calendar.dayOf(clock.now());
  const { status = 'open', as_of, hotel, source, category, criterion, severity, overdue } = filters;
  const { min_age, max_age, machine, application, kind, search } = filters;
  const { opened_from, opened_to, closed_from, closed_to, closed_as, on_time } = filters;
  // With the deleted ones, whose findings are still history.
  const own = (category ?? criterion ?? search) ? await readSourceNames(db) : [];
  const sources = catalogueWith(own);
  checkFilters(filters, sources, today);
  const view = as_of && as_of < today ? endOfDay(as_of, calendar) : present(today);

  let query = db.selectFrom('findings');
  if (as_of || status === 'open') query = query.where(view.isOpen);
  if (status === 'closed') query = query.where(sql<boolean>`${endsAt} < 'infinity'`);
  if (hotel) query = query.where('property_id', '=', hotel);
  if (source) query = query.where('source', '=', source);
  if (category) query = query.where(answersToAny(criteriaInCategory(sources, category)));
  if (criterion) query = query.where(answersToAny(criteriaNamed(sources, criterion)));
  if (severity) query = query.where(rankOf(view.severity), '=', rankOf(severity));
  if (overdue !== undefined) query = query.where(overdue ? view.isOverdue : not(view.isOverdue));
  if (min_age) query = query.where(isAtLeast(min_age, view, calendar));
  if (max_age !== undefined) query = query.where(not(isAtLeast(max_age + 1, view, calendar)));
  if (machine) query = query.where('machine', '=', machine);
  if (application) query = query.where('application', '=', application);
  if (kind) query = query.where(kind === 'event' ? canOnlyFade : not(canOnlyFade));
  if (opened_from ?? opened_to)
    query = query.where(openedWithin({ first: opened_from, last: opened_to }, calendar));
  if (closed_from ?? closed_to)
    query = query.where(closedWithin({ first: closed_from, last: closed_to }, calendar));
  if (closed_as) query = query.where('closed_as', '=', closed_as);
  if (on_time !== undefined) query = query.where(on_time ? isOnTime(calendar) : not(isOnTime(calendar)));
  if (search) query = query.where(await searchCondition(db, own, search, view.end && view.day));
  return { query, view, today, sources };
}

export type Matching = Awaited<ReturnType<typeof selectMatching>>['query'];

export async function countOf(query: Matching): Promise<number> {
  return (await query.select(sql<number>`count(*)`.as('spells')).executeTakeFirstOrThrow()).spells;
}
