import { Badge, Group } from '@mantine/core';
import type { TFunction } from 'i18next';
import type { Device } from '#contract/calls/devices.ts';
import { DASH, formatDateTime } from '#renderer/shared/format.ts';
import type { Column } from '#renderer/shared/table/columns.ts';

export function deviceColumns(t: TFunction): Column<Device>[] {
  const versionOf = ({ browser, app_version }: Device) =>
    browser ? null : (app_version ?? t('devices.unknownVersion'));
  const warningOf = ({ is_below_minimum }: Device) => (is_below_minimum ? t('devices.belowMinimum') : null);

  return [
    { key: 'user', title: t('devices.user'), value: ({ user }) => user.name, maxWidth: 200 },
    // Second, so that a phone shows it.
    {
      key: 'app_version',
      title: t('devices.version'),
      value: versionOf,
      render: (device) => (
        <Group gap="xs" wrap="nowrap">
          {versionOf(device) ?? DASH}
          {device.is_below_minimum && (
            <Badge color="red" miw="max-content">
              {warningOf(device)}
            </Badge>
          )}
        </Group>
      ),
    },
    { key: 'is_below_minimum', title: t('devices.belowMinimum'), value: warningOf, isOnlyExported: true },
    {
      key: 'email',
      title: t('person.email'),
      value: ({ user }) => user.email,
      maxWidth: 280,
      visibleFrom: 'lg',
    },
    { key: 'computer', title: t('devices.computer'), value: ({ computer }) => computer, maxWidth: 200 },
    { key: 'system', title: t('devices.system'), value: ({ system }) => system },
    {
      key: 'program',
      title: t('devices.program'),
      value: ({ browser }) => browser ?? t('devices.desktopApp'),
    },
    {
      key: 'last_seen_at',
      title: t('devices.lastSeen'),
      value: ({ last_seen_at }) => last_seen_at,
      render: ({ last_seen_at }) => formatDateTime(last_seen_at),
    },
  ];
}
