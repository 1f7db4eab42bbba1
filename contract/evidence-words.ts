// The screen and the pack's index share these, so they say the same.
import {
  GAPS_IN_HOTEL_DAYS,
  type Evidence,
  type Gap,
  type GapKind,
  type NotCovered,
  type Requirement,
  type Support,
} from './calls/evidence.ts';
import type { SourceId } from './catalogue/index.ts';
import type { Translate } from './explanation-words.ts';

export interface Voice {
  t: Translate;
  formatDay: (day: string) => string;
}

const COUNTED_IN_DAYS = new Set<GapKind>(GAPS_IN_HOTEL_DAYS);

export const wordDays = ({ t, formatDay }: Voice, { from, to }: { from: string; to: string }) =>
  from === to ? formatDay(from) : t('evidence.period', { from: formatDay(from), to: formatDay(to) });

export const wordNotCovered = (voice: Voice, stretch: NotCovered) =>
  voice.t(`evidence.notCovered.${stretch.by}`, { days: wordDays(voice, stretch) });

type Names = Pick<Evidence, 'own_sources'>;

const ownOf = ({ own_sources }: Names, source: SourceId | null) =>
  own_sources.find(({ id }) => id === source);

/** An own source has the name that it had in the period, as a hotel has. */
const nameOf = (t: Translate, names: Names, source: SourceId) =>
  ownOf(names, source)?.name ?? t(`sources.${source}`);

const checkName = (names: Names, source: SourceId | null, check: string) =>
  ownOf(names, source)?.checks.find(({ id }) => id === check)?.name ?? check;

const MOST_CHECKS_NAMED = 5;

function firstChecks(t: Translate, words: string[]): string[] {
  const count = words.length - MOST_CHECKS_NAMED;
  return count > 0 ? [...words.slice(0, MOST_CHECKS_NAMED), t('evidence.moreChecks', { count })] : words;
}

export function wordTitle(t: Translate, { id, source }: Requirement, names: Names): string {
  const title = t(`evidence.requirements.${id}`);
  const own = ownOf(names, source);
  return own ? t('evidence.titleFrom', { title, source: own.name }) : title;
}

export function wordLimit(t: Translate, { id, source }: Requirement, names: Names): string {
  if (!source) return t('evidence.selfDeclared');
  const limit = t(`evidence.limits.${id}`);
  return ownOf(names, source) ? `${limit} ${t('evidence.asImported')}` : limit;
}

function wordFigures(
  { t, formatDay }: Voice,
  source: SourceId,
  atEnd: NonNullable<Support['at_end']>,
  names: Names,
) {
  const checks = (atEnd.checks ?? []).map(({ criterion, count, of }) =>
    t(of === null ? 'evidence.support.openRows' : 'evidence.support.failed', {
      count,
      of: of ?? undefined,
      check: checkName(names, source, criterion),
    }),
  );
  const figures = [
    ...atEnd.totals.map(({ figure, count }) => t(`evidence.totals.${figure}`, { count })),
    ...atEnd.shares.map(({ criterion, count, of }) => t(`why.shares.${source}.${criterion}`, { count, of })),
    ...firstChecks(t, checks),
  ];
  return t('evidence.support.atEnd', {
    day: formatDay(atEnd.day),
    hotels: t('evidence.hotels', { count: atEnd.hotels }),
    figures: figures.join(', '),
  });
}

function wordFlow(t: Translate, flow: NonNullable<Support['findings']>) {
  const { opened, fixed, median_days_to_fix: median, false_positives } = flow;
  return [
    t('evidence.support.opened', { count: opened }),
    // Past events cannot be fixed, and what could have been is among the gaps.
    ...(fixed > 0 ? [t('evidence.support.fixed', { count: fixed })] : []),
    // Rounded up, so that no time reads as shorter than it was.
    ...(median === null ? [] : [t('evidence.support.median', { count: Math.ceil(median * 10) / 10 })]),
    ...(false_positives > 0 ? [t('evidence.support.falsePositives', { count: false_positives })] : []),
  ].join(', ');
}

const wordAttestations = (t: Translate, { approved, files }: NonNullable<Support['attestations']>) =>
  `${t('evidence.support.attestations', { count: approved })}, ${t('evidence.support.files', { count: files })}`;

/** A line for each thing that supports a requirement. */
export function wordSupport(voice: Voice, { source, support }: Requirement, evidence: Evidence): string[] {
  if (!support) return [];
  const { t } = voice;
  const { stale_after_days, at_end, findings, attestations } = support;
  const reach = {
    hotels: support.hotels,
    count: evidence.hotels.length,
    days: support.days,
    of: support.of_days,
  };
  return [
    source
      ? t('evidence.support.data', { ...reach, source: nameOf(t, evidence, source) })
      : t('evidence.support.attested', reach),
    stale_after_days ? t('evidence.support.currentFor', { count: stale_after_days }) : null,
    source && at_end && wordFigures(voice, source, at_end, evidence),
    findings && wordFlow(t, findings),
    attestations && wordAttestations(t, attestations),
  ].filter((line) => line !== null);
}

/** Such as "Fortinet data was stale". */
export function wordGap(t: Translate, { kind, source, count, checks = [] }: Gap, names: Names): string {
  const named = checks.map((check) => t('evidence.check', { check: checkName(names, source, check) }));
  return t(`evidence.gaps.${kind}`, {
    count,
    source: source ? nameOf(t, names, source) : undefined,
    checks: firstChecks(t, named).join(', '),
  });
}

/** Such as "2 hotels, 9 days in all". */
export function wordExtent(t: Translate, { kind, count, hotels: { length } }: Gap): string {
  const hotels = t('evidence.hotels', { count: length });
  if (!COUNTED_IN_DAYS.has(kind)) return hotels;
  return t('evidence.daysAtHotels', { hotels, days: t('evidence.days', { count }) });
}

/** One hotel's part of a gap. */
export const wordPart = (t: Translate, { kind }: Gap, count: number) =>
  COUNTED_IN_DAYS.has(kind) ? t('evidence.days', { count }) : t('evidence.number', { number: count });
