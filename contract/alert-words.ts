import type { Alert } from './calls/alerts.ts';
import type { Translate } from './explanation-words.ts';

export interface AlertWords {
  title: string;
  /** What the alert means for the reader. */
  advice: string;
  /** One for each hotel, when there are several. */
  lines: string[];
  /** The screen that it leads to. */
  path: string;
}

export const ATTENTION_PATH = '/attention';

/** Strips control characters, so that a name cannot add a line to the message. */
export const oneLine = (text: string) => text.replaceAll(/[\p{Cc}\p{Zl}\p{Zp}]+/gu, ' ');

/** The text of an alert, for mails and system notifications. Past `mostLines`, hotels are only counted. */
export function wordAlert(t: Translate, { kind, source, hotels }: Alert, mostLines: number): AlertWords {
  const sourceName = source ? t(`sources.${source}`) : undefined;
  const valuesOf = ({ name, score, before = score, cap }: Alert['hotels'][number]) => ({
    hotel: oneLine(name),
    source: sourceName,
    score,
    before,
    cap,
  });
  const advice = t(`alerts.advice.${kind}`);

  const [only] = hotels;
  if (only && hotels.length === 1) {
    const title = t(`alerts.atHotel.${kind}`, valuesOf(only));
    return { title, advice, lines: [], path: `/dashboard?hotel=${only.pid}` };
  }

  const lines = hotels.slice(0, mostLines).map((hotel) => t(`alerts.line.${kind}`, valuesOf(hotel)));
  if (hotels.length > mostLines) lines.push(t('alerts.more', { others: hotels.length - mostLines }));
  const title = t(`alerts.atHotels.${kind}`, { hotels: hotels.length, source: sourceName });
  return { title, advice, lines, path: ATTENTION_PATH };
}
