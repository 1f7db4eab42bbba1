import {
  type Icon,
  IconBell,
  IconBuilding,
  IconGavel,
  IconPlugConnected,
  IconTargetArrow,
  IconTool,
  IconTrophy,
  IconUserCircle,
} from '@tabler/icons-react';
import type { TFunction } from 'i18next';
import type { Property } from '#contract/calls/properties.ts';
import { SOURCE_IDS } from '#contract/catalogue/index.ts';
import { addressOf } from '#renderer/features/integrations/frame/place.ts';
import { pageNamesOf } from '#renderer/features/integrations/frame/source-pages.ts';
import { navigationEntries } from './navigation.ts';

export interface Destination {
  to: string;
  label: string;
  /** A hotel's code, or the source that a page belongs to. */
  detail?: string;
  icon: Icon;
}

const sourcePages = (t: TFunction): Destination[] =>
  SOURCE_IDS.flatMap((source) =>
    pageNamesOf(source).map((page) => ({
      to: addressOf(source, page),
      label: t(`integrations.pages.${page}`),
      detail: t(`sources.${source}`),
      icon: IconPlugConnected,
    })),
  );

/** The sidebar's pages, and those that are reached from other pages. */
export function pageDestinations(t: TFunction, isAdmin: boolean, features: string[]): Destination[] {
  const sidebar = navigationEntries(t, isAdmin, features);
  const others = [
    { to: '/leaderboard', label: t('leaderboard.title'), icon: IconTrophy },
    { to: '/quests', label: t('navigation.quests'), icon: IconTargetArrow },
    { to: '/attention', label: t('attention.title'), icon: IconBell, feature: 'attention' },
    { to: '/fixes', label: t('fixes.title'), icon: IconTool, feature: 'fixes' },
    { to: '/disputes', label: t('disputes.title'), icon: IconGavel, feature: 'disputes' },
    { to: '/account', label: t('jump.account'), icon: IconUserCircle },
  ].filter(
    ({ to, feature }) =>
      (!feature || features.includes(feature)) && !sidebar.some((entry) => entry.to === to),
  );
  return [...sidebar, ...others, ...(isAdmin ? sourcePages(t) : [])];
}

export const hotelDestinations = (hotels: Property[]): Destination[] =>
  hotels.map(({ pid, name, code }) => ({
    to: `/dashboard?hotel=${pid}`,
    label: name,
    detail: code,
    icon: IconBuilding,
  }));
