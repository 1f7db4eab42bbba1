import { Badge, Flex, Text } from '@mantine/core';
import type { TFunction } from 'i18next';
import {
  isAboutAttestations,
  type Attention,
  type BlindSpots,
  type Warning,
} from '#contract/calls/attention.ts';
import { listWeightChanges } from '#contract/calls/weight-history.ts';
import { entryOf, type SourceId } from '#contract/catalogue/index.ts';
import { wordCapCause, wordReason } from '#contract/explanation-words.ts';
import { wordFinding } from '#contract/finding-words.ts';
import { WEIGHT_HISTORY_PATH, wordWhoAndWhy } from '#contract/weight-words.ts';
import type { Can } from '#renderer/shared/api/permissions.ts';
import { wordProblem } from '#renderer/shared/api/problem.ts';
import {
  formatChange,
  formatCount,
  formatDate,
  formatDecimal,
  formatPercent,
} from '#renderer/shared/format.ts';
import { Change } from '#renderer/shared/scores/change.tsx';
import { firstNames } from '#renderer/shared/sources/source-names.ts';
import type { Entry } from './entry-list.tsx';
import { ListedAdminChoice } from './listed-admin-choice.tsx';

const sourcePage = (source: SourceId, page: string) => `/api/${entryOf(source).slug}/${page}`;

const namesOf = (hotels: { name: string }[]) => firstNames(hotels.map(({ name }) => name));

const note = (text: string) => (
  <Text size="xs" c="dimmed" className="figures" flex="none">
    {text}
  </Text>
);

export function blindSpotEntries(t: TFunction, spots: BlindSpots, tag: string | undefined): Entry[] {
  const hotelsLacking = (lacks: string) =>
    `/hotels?${new URLSearchParams({ lacks, ...(tag && { tag }) }).toString()}`;
  const unscored = {
    key: 'unscored',
    to: hotelsLacking('score'),
    title: t('attention.blindSpots.unscored', { count: spots.unscored.length }),
    detail: namesOf(spots.unscored),
  };
  const sources = spots.missing_sources.map(({ source, hotels }) => ({
    key: source,
    to: hotelsLacking('source'),
    title: t('attention.blindSpots.source', { source: t(`sources.${source}`), count: hotels.length }),
    detail: namesOf(hotels),
  }));
  const agents = spots.missing_agents.map(({ pid, name, agents, expected_machines: expected }) => ({
    key: pid,
    to: hotelsLacking('agents'),
    title: name,
    detail: t('attention.blindSpots.agents', { agents, expected }),
    mark: <Badge color="yellow">{t('attention.blindSpots.missing', { count: expected - agents })}</Badge>,
  }));
  return [...(spots.unscored.length > 0 ? [unscored] : []), ...sources, ...agents];
}

function placeOf(t: TFunction, { problem, hotel }: Warning) {
  if (hotel) return { title: hotel.name, to: `/dashboard?hotel=${hotel.pid}` };
  if (problem.code === 'webhook_failing') return { title: t('navigation.webhooks'), to: '/webhooks' };
  if (isAboutAttestations(problem)) {
    const view = problem.code === 'attestations_waiting' ? 'approvals' : 'attestations';
    return { title: t('attention.warnings.attestations'), to: `/work?view=${view}` };
  }
  return { title: t('attention.warnings.server') };
}

export const warningEntries = (t: TFunction, { warnings = [] }: Attention): Entry[] =>
  warnings.map(({ problem, cause, hotel, since }, index) => ({
    key: index,
    ...placeOf(t, { problem, hotel }),
    detail: [problem, cause].flatMap((part) => (part ? wordProblem(part) : [])).join(' '),
    mark: since && note(formatDate(since)),
  }));

/** A cap whose cause is an urgent finding is shown with that. */
export const cappedEntries = (t: TFunction, { capped }: Attention): Entry[] =>
  capped
    .filter((hotel) => !hotel.has_urgent_finding)
    .map(({ pid, name, cap, uncapped, source }) => ({
      key: pid,
      to: `/fixes?hotel=${pid}`,
      title: name,
      detail: t('attention.capped.without', {
        cause: wordCapCause(t, source),
        score: formatPercent(uncapped),
      }),
      mark: <Badge color="red">{t('record.capped', { cap: formatCount(cap) })}</Badge>,
    }));

/** So is a fall to such a cap. */
export const dropEntries = (t: TFunction, { drops }: Attention): Entry[] =>
  drops
    .filter((drop) => !drop.has_urgent_finding)
    .map(({ pid, name, before, after, weight_points = 0, reason, alerted_at }) => ({
      key: pid,
      to: `/dashboard?hotel=${pid}`,
      title: name,
      detail: [
        reason && wordReason(t, reason),
        weight_points && t('attention.drops.reweighed', { points: formatChange(weight_points) }),
        alerted_at && t('attention.drops.alerted', { date: formatDate(alerted_at) }),
      ]
        .filter(Boolean)
        .join(' · '),
      mark: (
        <Flex
          direction={{ base: 'column', xs: 'row' }}
          align={{ base: 'flex-end', xs: 'center' }}
          columnGap="sm"
        >
          {note(t('attention.drops.move', { before: formatPercent(before), after: formatPercent(after) }))}
          <Change value={after - before - weight_points} />
        </Flex>
      ),
    }));

/** Whoever may not read the history is led to the hotel, whose explanation has the rest. */
export const weightEntries = (t: TFunction, { weight_changes = [] }: Attention, can: Can): Entry[] =>
  weight_changes.map(({ hotels, was_rolled_back, ...change }) => ({
    key: change.version,
    to: can(listWeightChanges) ? WEIGHT_HISTORY_PATH : `/dashboard?hotel=${hotels[0]?.pid}`,
    title: wordWhoAndWhy(t, change),
    detail: [
      t('attention.weights.lowered', {
        count: hotels.length,
        names: namesOf(hotels),
        points: formatDecimal(-(hotels[0]?.points ?? 0)),
      }),
      was_rolled_back && t('weightWords.rolledBack'),
    ]
      .filter(Boolean)
      .join(' '),
    mark: note(formatDate(change.at)),
  }));

/** Whoever reads its settings is led to the source, and anyone else to the hotel, whose dashboard says what it means. */
export const staleEntries = (t: TFunction, { stale }: Attention, can: Can): Entry[] =>
  stale.map(({ source, since, hotels }) => ({
    key: source,
    to: can('settings.read') ? sourcePage(source, 'configuration') : `/dashboard?hotel=${hotels[0]?.pid}`,
    title: t(`sources.${source}`),
    detail: t('attention.stale.hotels', {
      count: hotels.length,
      names: namesOf(hotels),
    }),
    mark: <Badge color="yellow">{t('attention.stale.since', { date: formatDate(since) })}</Badge>,
  }));

export const unlinkedEntries = (t: TFunction, { unlinked }: Attention): Entry[] =>
  unlinked.map(({ source, sites }) => ({
    key: source,
    to: sourcePage(source, 'sites?unlinked'),
    title: t(`sources.${source}`),
    detail: sites.join(', '),
    mark: note(t('attention.unlinked.sites', { count: sites.length })),
  }));

export const listedAdminEntries = (t: TFunction, { listed_admins = [] }: Attention): Entry[] =>
  listed_admins.map(({ pid, name, hotels }) => ({
    key: pid,
    title: name,
    detail:
      hotels.length > 0
        ? t('attention.listedAdmins.hotels', { names: hotels.join(', ') })
        : t('attention.listedAdmins.noHotels'),
    mark: <ListedAdminChoice pid={pid} name={name} hotels={hotels} />,
  }));

export const disputeEntries = (t: TFunction, { disputes }: Attention): Entry[] =>
  disputes.map(({ pid, property_name, kind, source, criterion, asked_at, ...dispute }) => {
    const subject = dispute.subject === property_name ? '' : dispute.subject;
    const finding =
      source && criterion ? wordFinding(t, { source, criterion, subject, detail: '' }) : subject;
    return {
      key: pid,
      to: '/disputes',
      title: property_name,
      detail: [t(`attention.disputes.kinds.${kind}`), finding].filter(Boolean).join(' · '),
      mark: note(formatDate(asked_at)),
    };
  });
