import { listAlerts, type Alert } from '#contract/calls/alerts.ts';
import { getAttention, type Attention } from '#contract/calls/attention.ts';
import {
  getHotelSummary,
  listHotelMetrics,
  listRecentMetrics,
  type Metric,
} from '#contract/calls/dashboard.ts';
import {
  getGroupExplanation,
  getHotelExplanation,
  type Explanation,
  type Loss,
  type Reason,
} from '#contract/calls/explanations.ts';
import { getLeaderboard } from '#contract/calls/leaderboard.ts';
import { isOwn } from '#contract/catalogue/own-sources.ts';
import { wordLoss, wordReason, type Translate } from '#contract/explanation-words.ts';
import { groupBy } from '#contract/group-by.ts';
import { adapt, joined, readHotel, STAND_IN, standInFor, wordCheck } from './adapter.ts';

type Hotel = Attention['stale'][number]['hotels'][number];

const earliest = (instants: string[]) => instants.reduce((one, other) => (other < one ? other : one));

const withMetrics = <Answer extends { metrics: Metric[] }>(answer: Answer): Answer => ({
  ...answer,
  metrics: answer.metrics.map((metric) => ({
    ...metric,
    stale_sources: metric.stale_sources && [...new Set(metric.stale_sources.map(standInFor))],
  })),
});

/** The app calls a manual entry's loss "switched off" unless it lists hotels, so one hotel's lists that hotel. */
function lossOf(t: Translate, loss: Loss, hotel?: Hotel): Loss {
  const { source, criterion, points, hotels } = loss;
  if (!isOwn(source)) return loss;
  const name = hotels ? wordCheck(t, loss) : joined(t(`sources.${source}`), wordLoss(t, loss));
  return { source: STAND_IN, criterion, points, name, hotels: hotels ?? (hotel && [{ ...hotel, points }]) };
}

/** With a criterion and no figures, the app shows `name` as the whole sentence. */
function reasonOf(t: Translate, reason: Reason): Reason {
  const { kind, source, criterion, category, points, hotels } = reason;
  if (!source || !isOwn(source)) return reason;
  const words = wordReason(t, { ...reason, hotels: undefined });
  const check = criterion ?? category;
  return {
    kind: kind === 'criterion_added' ? 'source_added' : kind,
    source: STAND_IN,
    criterion: check ?? source,
    name: check ? joined(t(`sources.${source}`), words) : words,
    points,
    hotels,
  };
}

function explanationOf(t: Translate, explanation: Explanation, hotel?: Hotel): Explanation {
  const bySource = groupBy(explanation.sources, ({ source }) => standInFor(source));
  return {
    ...explanation,
    losses: explanation.losses.map((loss) => lossOf(t, loss, hotel)),
    changes: explanation.changes.map((reason) => reasonOf(t, reason)),
    sources: [...bySource].map(([source, all]) => ({
      source,
      arrived_at: earliest(all.map(({ arrived_at }) => arrived_at)),
      stale: all.some(({ stale }) => stale),
    })),
  };
}

/** Where the app has no place for a source's name, it goes after the hotel's. */
const named = <Named extends Hotel>(hotel: Named, sources: string[]): Named => ({
  ...hotel,
  name: `${hotel.name} (${sources.join(', ')})`,
});

function staleOf(t: Translate, stale: Attention['stale']): Attention['stale'] {
  const own = stale.filter(({ source }) => isOwn(source));
  if (own.length === 0) return stale;

  const pairs = own.flatMap(({ source, hotels }) => hotels.map((hotel) => ({ hotel, source })));
  const hotels = [...groupBy(pairs, ({ hotel }) => hotel.pid).values()].flatMap((ofHotel) => {
    const names = ofHotel.map(({ source }) => t(`sources.${source}`));
    return ofHotel[0] ? named(ofHotel[0].hotel, names) : [];
  });
  const since = earliest(own.map((entry) => entry.since));
  return [...stale.filter(({ source }) => !isOwn(source)), { source: STAND_IN, since, hotels }];
}

/** One source that the app does not know makes it drop the whole list, and so every notification. */
function alertOf(t: Translate, alert: Alert): Alert {
  const { source, hotels } = alert;
  if (!source || !isOwn(source)) return alert;
  return {
    ...alert,
    source: STAND_IN,
    hotels: hotels.map((hotel) => named(hotel, [t(`sources.${source}`)])),
  };
}

export const SCORE_ADAPTERS = [
  adapt(getLeaderboard, {
    isForEveryGroup: true,
    // The app numbers the rows itself, so after a gap in a shortened list it would show the last hotel as fourth.
    answer: ({ leaderboard }) => ({
      leaderboard: leaderboard.filter(({ metric_rank }, index) => metric_rank === index + 1),
    }),
  }),
  adapt(listRecentMetrics, { answer: withMetrics }),
  adapt(listHotelMetrics, { answer: withMetrics }),
  adapt(getHotelSummary, { answer: withMetrics }),
  adapt(getGroupExplanation, { answer: (explanation, { t }) => explanationOf(t, explanation) }),
  adapt(getHotelExplanation, {
    answer: async (explanation, { t, db, params }) =>
      explanationOf(t, explanation, await readHotel(db, params.pid)),
  }),
  adapt(getAttention, {
    answer: (attention, { t }) => ({
      ...attention,
      drops: attention.drops.map((drop) => ({ ...drop, reason: drop.reason && reasonOf(t, drop.reason) })),
      stale: staleOf(t, attention.stale),
      disputes: attention.disputes.map((dispute) => ({
        ...dispute,
        source: undefined,
        criterion: undefined,
      })),
    }),
  }),
  adapt(listAlerts, {
    answer: (lists, { t }) => ({ ...lists, alerts: lists.alerts.map((alert) => alertOf(t, alert)) }),
  }),
];
