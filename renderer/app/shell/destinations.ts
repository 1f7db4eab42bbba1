import {
  type Icon,
  IconBell,
  IconBuilding,
  IconDeviceDesktop,
  IconGavel,
  IconPlugConnected,
  IconPlus,
  IconTargetArrow,
  IconTool,
  IconTrophy,
  IconUserCircle,
  IconWebhook,
} from '@tabler/icons-react';
import type { TFunction } from 'i18next';
import type { ListedMachine } from '#contract/calls/machines.ts';
import type { Property } from '#contract/calls/properties.ts';
import type { SourceId } from '#contract/catalogue/index.ts';
import { ADD_SOURCE_PATH, addressOf } from '#renderer/features/integrations/frame/place.ts';
import { pageNamesOf } from '#renderer/features/integrations/frame/source-pages.ts';
import type { Can } from '#renderer/shared/api/permissions.ts';
import { machineAddress } from '#renderer/shared/findings/addresses.ts';
import { auditOffer, navigationEntries, type Offer, offered } from './navigation.ts';

export interface Destination {
  to: string;
  label: string;
  /** A hotel's code, a machine's hotel, or the source that a page belongs to. */
  detail?: string;
  icon: Icon;
}

const sourcePages = (t: TFunction, can: Can, sources: SourceId[]): Destination[] =>
  sources.flatMap((source) =>
    pageNamesOf(source, can).map((page) => ({
      to: addressOf(source, page),
      label: t(`integrations.pages.${page}`),
      detail: t(`sources.${source}`),
      icon: IconPlugConnected,
    })),
  );

/** The sidebar's pages, and those that are reached from other pages. */
export function pageDestinations(
  t: TFunction,
  can: Can,
  features: string[],
  sources: SourceId[],
): Destination[] {
  const sidebar = navigationEntries(t, can, features);
  const permission = 'scores.read';
  const others: Offer[] = [
    { to: '/leaderboard', label: t('leaderboard.title'), icon: IconTrophy, permission },
    { to: '/quests', label: t('navigation.quests'), icon: IconTargetArrow, permission },
    { to: '/attention', label: t('attention.title'), icon: IconBell, permission, feature: 'attention' },
    { to: '/fixes', label: t('fixes.title'), icon: IconTool, permission, feature: 'fixes' },
    { to: '/disputes', label: t('disputes.title'), icon: IconGavel, permission, feature: 'disputes' },
    auditOffer(t),
    {
      to: '/webhooks',
      label: t('navigation.webhooks'),
      icon: IconWebhook,
      permission: { permission: 'settings.read', scope: 'group' },
      feature: 'webhooks',
    },
    {
      to: ADD_SOURCE_PATH,
      label: t('integrations.addSource'),
      icon: IconPlus,
      permission: 'settings.edit',
      feature: 'own-sources',
    },
    { to: '/account', label: t('jump.account'), icon: IconUserCircle, permission: 'account.edit' },
  ];
  return [
    ...sidebar,
    ...offered(others, can, features).filter(({ to }) => !sidebar.some((entry) => entry.to === to)),
    ...sourcePages(t, can, sources),
  ];
}

export const hotelDestinations = (hotels: Property[]): Destination[] =>
  hotels.map(({ pid, name, code }) => ({
    to: `/dashboard?hotel=${pid}`,
    label: name,
    detail: code,
    icon: IconBuilding,
  }));

export const machineDestinations = (machines: ListedMachine[]): Destination[] =>
  machines.map(({ id, name, hotel }) => ({
    to: machineAddress(id),
    label: name,
    detail: hotel.name,
    icon: IconDeviceDesktop,
  }));
