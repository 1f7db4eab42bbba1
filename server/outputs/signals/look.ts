// What the rules for problems and their recoveries are given. None of those rules does I/O.
import type { AlertFigures, AlertKind } from '#contract/calls/alerts.ts';
import type { Closure } from '#contract/calls/findings.ts';
import type { Severity, SourceId } from '#contract/catalogue/index.ts';
import { groupBy } from '#contract/group-by.ts';
import type { Arrivals } from '#server/engine/coverage/arrivals.ts';
import type { Item, Notice, NoticedFinding } from '#server/outputs/notices/notice.ts';
import type { Day } from '#server/platform/time/calendar.ts';

/** An alert that this look has raised. Webhooks have no thresholds of their own. */
export interface RaisedAlert {
  kind: AlertKind | 'urgent';
  source: SourceId | null;
  hotels: { hotelId: number; figures: Partial<AlertFigures>; findingIds?: number[] }[];
}

export interface ScoredHotel {
  hotel: Item['hotel'];
  isOpen: boolean;
  day: Day;
  score: number;
  /** Of the weights. */
  version: number;
  /** How much more it scores than it would under the weights of the drop that it is followed for, if they differ. */
  gainFromWeights?: number;
  cap: number;
  arrivals: Arrivals;
  /** The ids of the sites, sources and categories that its score rests on. */
  basis: string[];
  /** The sources that show only a part of it, and the categories that are not measured. */
  unseen: string[];
}

export interface SpellState {
  hotel: Item['hotel'];
  finding: NoticedFinding;
  severity: Severity;
  closed_as: Closure | null;
}

export interface Look {
  now: Date;
  alerts: RaisedAlert[];
  /** By id. One that is sold or has no score is absent. */
  hotels: Map<number, ScoredHotel>;
  /** Those that are urgent or were told of, the worst first. None is of a sold hotel. */
  spells: SpellState[];
}

/** What to tell now, and the problems that are left to follow. */
export interface Followed<Told> {
  notices: Notice[];
  told: Told[];
}

export const isUrgentNow = ({ closed_as, severity }: SpellState) =>
  closed_as === null && severity === 'urgent';

/** Gives how many findings are urgent at a hotel. One import can end thousands, so they are counted only once. */
export function urgentCounter({ spells }: Look) {
  const byHotel = groupBy(spells.filter(isUrgentNow), ({ hotel }) => hotel.pid);
  return (hotelId: number) => byHotel.get(hotelId)?.length ?? 0;
}

/** The hotels that this look's alerts of one kind name. */
export const alertedHotels = ({ alerts, hotels }: Look, kind: AlertKind, source: SourceId | null = null) =>
  alerts
    .filter((alert) => alert.kind === kind && alert.source === source)
    .flatMap((alert) => alert.hotels)
    .flatMap(({ hotelId, figures }) => {
      const scored = hotels.get(hotelId);
      return scored ? [{ ...scored, figures }] : [];
    });
