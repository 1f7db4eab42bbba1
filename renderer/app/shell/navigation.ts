import {
  type Icon,
  IconBuilding,
  IconBuildingCommunity,
  IconCalendar,
  IconChecklist,
  IconFileCertificate,
  IconHistory,
  IconLayoutDashboard,
  IconListSearch,
  IconPlugConnected,
  IconSettings,
  IconTargetArrow,
  IconUsers,
} from '@tabler/icons-react';
import type { TFunction } from 'i18next';
import { type ComponentType, lazy } from 'react';
import type { Can, Requirement } from '#renderer/shared/api/permissions.ts';

export const GLYPH = { size: 20, stroke: 1.6, 'aria-hidden': true };

export interface NavigationEntry {
  to: string;
  label: string;
  /** What the sidebar shows, where the label is too wide for it. */
  shortLabel?: string;
  icon: Icon;
  /** Further screens on which the entry is highlighted. */
  covers?: string[];
  /** Shows how much waits on its screen. */
  Count?: ComponentType;
}

// Loaded apart, to keep the calls of tasks out of the first screen's code.
const TaskCount = lazy(async () => ({ default: (await import('./task-count.tsx')).TaskCount }));

/** An entry with what it takes to be offered. */
export interface Offer extends NavigationEntry {
  permission: Requirement;
  feature?: string;
}

export const offered = (offers: Offer[], can: Can, features: string[]): NavigationEntry[] =>
  offers.flatMap(({ permission, feature, ...entry }) =>
    can(permission) && (!feature || features.includes(feature)) ? [entry] : [],
  );

export const auditOffer = (t: TFunction): Offer => ({
  to: '/audit',
  label: t('audit.title'),
  shortLabel: t('navigation.short.audit'),
  icon: IconHistory,
  permission: 'audit.read',
  feature: 'audit',
});

export function navigationEntries(t: TFunction, can: Can, features: string[]): NavigationEntry[] {
  const evidence: Offer = {
    to: '/evidence',
    label: t('navigation.evidence'),
    icon: IconFileCertificate,
    permission: 'evidence.read',
    feature: 'evidence',
    covers: ['/audit'],
  };
  const entries: Offer[] = [
    {
      to: '/dashboard',
      label: t('navigation.dashboard'),
      shortLabel: t('navigation.short.dashboard'),
      icon: IconLayoutDashboard,
      permission: 'scores.read',
      covers: [
        '/leaderboard',
        '/details',
        '/attention',
        '/fixes',
        '/disputes',
        ...(can('quests.edit') ? [] : ['/quests']),
      ],
    },
    {
      to: '/hotels',
      label: t('navigation.hotels'),
      icon: IconBuildingCommunity,
      permission: 'scores.read',
      feature: 'hotels',
      covers: ['/setup'],
    },
    {
      to: '/findings',
      label: t('navigation.findings'),
      icon: IconListSearch,
      permission: 'scores.read',
      feature: 'findings',
      covers: ['/machines'],
    },
    {
      to: '/work',
      label: t('navigation.work'),
      icon: IconChecklist,
      permission: 'scores.read',
      feature: 'tasks',
      covers: ['/tasks', '/campaigns'],
      Count: TaskCount,
    },
    {
      to: '/properties',
      label: t('navigation.properties'),
      shortLabel: t('navigation.short.properties'),
      icon: IconBuilding,
      permission: { anyOf: ['hotels.edit', 'settings.read'] },
    },
    { to: '/users', label: t('navigation.users'), icon: IconUsers, permission: 'users.read' },
    { to: '/api', label: t('navigation.api'), icon: IconPlugConnected, permission: 'data.read' },
    { to: '/quests', label: t('navigation.quests'), icon: IconTargetArrow, permission: 'quests.edit' },
    // There is room for only one of the two, so the log is a tab of Evidence wherever that is offered.
    offered([evidence], can, features).length > 0 ? evidence : auditOffer(t),
    { to: '/calendar', label: t('navigation.calendar'), icon: IconCalendar, permission: 'scores.read' },
    {
      to: '/settings',
      label: t('navigation.settings'),
      icon: IconSettings,
      permission: 'account.edit',
      covers: ['/webhooks'],
    },
  ];
  return offered(entries, can, features);
}
