import {
  ALERT_KINDS,
  type Alert,
  type AlertFigures,
  type AlertLists,
  type UrgentAlert,
} from './calls/alerts.ts';
import type { Translate } from './explanation-words.ts';
import { besideHotel, wordFinding } from './finding-words.ts';

interface AlertWords {
  title: string;
  /** What the alert means for the reader. */
  advice: string;
  /** One for each hotel or finding, when there are several. */
  lines: string[];
  /** The screen that it leads to. */
  path: string;
}

export const ATTENTION_PATH = '/attention';

const dashboardOf = ({ pid }: { pid: number }) => `/dashboard?hotel=${pid}`;

/** Strips control characters, so that a name cannot add a line to the message. */
export const oneLine = (text: string) => text.replaceAll(/[\p{Cc}\p{Zl}\p{Zp}]+/gu, ' ');

/** A vendor's text can be far longer than a subject line. */
const LONGEST_FINDING = 160;

export function shortLine(text: string): string {
  const line = oneLine(text);
  return line.length > LONGEST_FINDING ? `${line.slice(0, LONGEST_FINDING).toWellFormed()}…` : line;
}

function wordUrgentAlert(t: Translate, { total, findings }: UrgentAlert, mostLines: number): AlertWords {
  const valuesOf = (finding: UrgentAlert['findings'][number]) => ({
    hotel: oneLine(finding.hotel.name),
    finding: shortLine(wordFinding(t, besideHotel(finding))),
    cap: finding.cap ?? undefined,
  });

  const [only] = findings;
  if (only && total === 1) {
    return {
      title: t('alerts.urgent.one', valuesOf(only)),
      advice: t(only.cap === null ? 'alerts.urgent.advice' : 'alerts.urgent.adviceWithCap', valuesOf(only)),
      lines: [],
      path: only.machine ? `/machines/${encodeURIComponent(only.machine)}` : dashboardOf(only.hotel),
    };
  }

  const lines = findings
    .slice(0, mostLines)
    .map((finding) =>
      t(finding.cap === null ? 'alerts.urgent.line' : 'alerts.urgent.lineWithCap', valuesOf(finding)),
    );
  if (total > lines.length) lines.push(t('alerts.more', { others: total - lines.length }));
  const title = t('alerts.urgent.several', { total });
  return { title, advice: t('alerts.urgent.adviceOfSeveral'), lines, path: ATTENTION_PATH };
}

/** For the texts of a fall. Where weights were edited meanwhile, its context picks those that tell the two apart. */
export function fallValues({ score, before = score, weight_points: weights }: AlertFigures) {
  return {
    score,
    before,
    ...(weights !== undefined && { context: 'reweighed', fall: before + weights - score, weights }),
  };
}

function wordScoreAlert(t: Translate, { kind, source, hotels }: Alert, mostLines: number): AlertWords {
  const sourceName = source ? t(`sources.${source}`) : undefined;
  const valuesOf = ({ name, cap, ...figures }: Alert['hotels'][number]) => ({
    hotel: oneLine(name),
    source: sourceName,
    cap,
    ...fallValues(figures),
  });
  const advice = t(`alerts.advice.${kind}`);

  const [only] = hotels;
  if (only && hotels.length === 1) {
    const title = t(`alerts.atHotel.${kind}`, valuesOf(only));
    return { title, advice, lines: [], path: dashboardOf(only) };
  }

  const lines = hotels.slice(0, mostLines).map((hotel) => t(`alerts.line.${kind}`, valuesOf(hotel)));
  if (hotels.length > mostLines) lines.push(t('alerts.more', { others: hotels.length - mostLines }));
  const title = t(`alerts.atHotels.${kind}`, { hotels: hotels.length, source: sourceName });
  return { title, advice, lines, path: ATTENTION_PATH };
}

/**
 * The text of these alerts, the most urgent first, for mails and system notifications. Past `mostLines`, hotels and
 * findings are only counted. A cap is left to the urgent alert that names its cause.
 */
export function wordAlerts(t: Translate, { alerts, urgent = [] }: AlertLists, mostLines: number) {
  const others = alerts
    .map((alert) => ({ ...alert, hotels: alert.hotels.filter((hotel) => !hotel.has_urgent_alert) }))
    .filter(({ hotels }) => hotels.length > 0)
    .toSorted((one, other) => ALERT_KINDS.indexOf(one.kind) - ALERT_KINDS.indexOf(other.kind));
  return [
    ...urgent.map((alert) => ({ ...wordUrgentAlert(t, alert, mostLines), raisedAt: alert.raised_at })),
    ...others.map((alert) => ({ ...wordScoreAlert(t, alert, mostLines), raisedAt: alert.raised_at })),
  ];
}
