import { listDisputes } from '#contract/calls/disputes.ts';
import type { Finding } from '#contract/calls/findings.ts';
import { forecastFixes, listFixes, type Fix, type FixList, type StaleSource } from '#contract/calls/fixes.ts';
import { isOwn } from '#contract/catalogue/own-sources.ts';
import { wordLoss, type Translate } from '#contract/explanation-words.ts';
import { adapt, joined, readHotel, STAND_IN, standInFor, wordCheck } from './adapter.ts';

const UNLISTED_ID = 'unlisted:';

/** The app takes a manual entry's subject for its name, so the real subject joins the detail. */
function asEntry<Found extends Pick<Finding, 'source' | 'criterion' | 'subject' | 'detail'>>(
  t: Translate,
  found: Found,
): Found {
  if (!isOwn(found.source)) return found;
  return {
    ...found,
    source: STAND_IN,
    subject: wordCheck(t, found),
    detail: joined(found.subject, found.detail),
  };
}

/** The app would say "Nothing to fix". Ticking the row cannot move a forecast, so its cost is in its name. */
const unlistedRow = (t: Translate, loss: FixList['unlisted'][number], hotel: Fix['hotel']): Fix => ({
  id: UNLISTED_ID + loss.criterion,
  pid: 0,
  hotel,
  source: STAND_IN,
  criterion: loss.criterion,
  subject: t('releasedApp.unlisted', { check: wordCheck(t, loss), points: loss.points }),
  detail: wordLoss(t, loss),
  points: 0,
  minutes: 0,
  severity: 'low',
  is_fixable: true,
  can_be_false_positive: false,
  opened_at: new Date(0).toISOString(),
  count: null,
  since: null,
  fades_on: null,
  cap: null,
  cap_lifts_on: null,
  dispute: null,
  machine: null,
  due_on: null,
  closed_at: null,
  closed_as: null,
  acknowledged: null,
  task: null,
});

/** The app has one notice for each source, which is then that of the longest silent. */
function staleOf(stale: StaleSource[]): StaleSource[] {
  const [oldest] = stale
    .filter(({ source }) => isOwn(source))
    .toSorted((one, other) => one.arrived_at.localeCompare(other.arrived_at));
  return stale.flatMap((entry) =>
    isOwn(entry.source) && entry !== oldest ? [] : { ...entry, source: standInFor(entry.source) },
  );
}

function fixListOf(t: Translate, list: FixList, hotel: Fix['hotel']): FixList {
  const unlisted = list.unlisted
    .filter(({ source }) => isOwn(source))
    .map((loss) => unlistedRow(t, loss, hotel));
  const groups = [...list.groups, ...unlisted.map((row) => ({ ...row, count: 1, urgent: 0 }))];
  return {
    ...list,
    fixes: [...list.fixes.map((fix) => asEntry(t, fix)), ...unlisted],
    groups: groups.map((group) => ({ ...group, source: standInFor(group.source) })),
    stale_sources: staleOf(list.stale_sources),
  };
}

export const FINDING_ADAPTERS = [
  adapt(listFixes, {
    answer: async (list, { t, db, params }) => fixListOf(t, list, await readHotel(db, params.pid)),
  }),
  adapt(forecastFixes, {
    body: (body) => ({ ...body, ids: body.ids.filter((id) => !id.startsWith(UNLISTED_ID)) }),
    answer: (forecast) => ({ ...forecast, stale_sources: staleOf(forecast.stale_sources) }),
  }),
  adapt(listDisputes, {
    answer: (list, { t }) => ({ ...list, disputes: list.disputes.map((dispute) => asEntry(t, dispute)) }),
  }),
];
