import {
  type Icon,
  IconBuilding,
  IconCalendar,
  IconHistory,
  IconLayoutDashboard,
  IconPlugConnected,
  IconSettings,
  IconTargetArrow,
  IconUsers,
} from '@tabler/icons-react';
import type { TFunction } from 'i18next';

export const GLYPH = { size: 21, stroke: 1.6, 'aria-hidden': true };

export interface NavigationEntry {
  to: string;
  label: string;
  icon: Icon;
  /** Further screens on which the entry is highlighted. */
  covers?: string[];
}

export function navigationEntries(t: TFunction, isAdmin: boolean, features: string[]): NavigationEntry[] {
  const adminEntries = [
    { to: '/properties', label: t('navigation.properties'), icon: IconBuilding },
    { to: '/users', label: t('navigation.users'), icon: IconUsers },
    { to: '/api', label: t('navigation.api'), icon: IconPlugConnected },
    { to: '/quests', label: t('navigation.quests'), icon: IconTargetArrow },
    ...(features.includes('audit') ? [{ to: '/audit', label: t('audit.title'), icon: IconHistory }] : []),
  ];
  return [
    {
      to: '/dashboard',
      label: t('navigation.dashboard'),
      icon: IconLayoutDashboard,
      covers: [
        '/leaderboard',
        '/details',
        '/attention',
        '/fixes',
        '/disputes',
        ...(isAdmin ? [] : ['/quests']),
      ],
    },
    ...(isAdmin ? adminEntries : []),
    { to: '/calendar', label: t('navigation.calendar'), icon: IconCalendar },
    { to: '/settings', label: t('navigation.settings'), icon: IconSettings },
  ];
}
