import { Badge, Select, Text } from '@mantine/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { AnswerOf } from '#contract/call.ts';
import {
  listFirewallLogs,
  NEWEST_LINES_SEARCHED,
  STORED_LEVELS,
  type StoredLevel,
} from '#contract/calls/fortinet.ts';
import { useFeature } from '#renderer/shared/api/meta.ts';
import { formatCount } from '#renderer/shared/format.ts';
import type { Column } from '#renderer/shared/table/columns.ts';
import { usePagedList } from '#renderer/shared/table/use-paged-list.ts';
import { ListPage } from '../frame/list-page.tsx';
import { dateColumn, siteColumn } from '../frame/table-columns.ts';
import { ImportLogs } from './import-logs.tsx';

type Log = AnswerOf<typeof listFirewallLogs>['logs'][number];

const COLORS: Record<string, string> = { emergency: 'red', alert: 'red', critical: 'red', error: 'yellow' };

export function LogsPage() {
  const { t } = useTranslation();
  const isExtended = useFeature('fortinet-logs');
  const [level, setLevel] = useState<StoredLevel>();
  const nameOf = (level: string) => t(`fortinetPages.levels.${level}`, { defaultValue: level });

  const columns: Column<Log>[] = [
    siteColumn(220),
    {
      key: 'level',
      title: t('fortinetPages.level'),
      value: ({ level }) => level,
      exported: ({ level }) => nameOf(level),
      render: ({ level }) => <Badge color={COLORS[level] ?? 'gray'}>{nameOf(level)}</Badge>,
    },
    {
      key: 'device_name',
      title: t('fortinetPages.deviceName'),
      value: (log) => log.device_name,
      maxWidth: 160,
    },
    { key: 'type', title: t('integrations.columns.type'), value: ({ type }) => type, maxWidth: 100 },
    { key: 'sub_type', title: t('fortinetPages.subtype'), value: (log) => log.sub_type, maxWidth: 120 },
    { key: 'message', title: t('fortinetPages.message'), value: ({ message }) => message, maxWidth: 380 },
  ];
  if (isExtended) columns.push(dateColumn());

  const list = usePagedList({
    call: listFirewallLogs,
    query: { level },
    rows: (answer) => answer.logs,
    columns,
  });

  const actions = isExtended && (
    <>
      <ImportLogs />
      <Select
        aria-label={t('fortinetPages.level')}
        w={160}
        allowDeselect={false}
        data={[
          { value: '', label: t('fortinetPages.allLevels') },
          ...STORED_LEVELS.map((value) => ({ value, label: nameOf(value) })),
        ]}
        value={level ?? ''}
        onChange={(chosen) => setLevel(STORED_LEVELS.find((level) => level === chosen))}
      />
    </>
  );

  return (
    <ListPage
      list={list}
      description={t('fortinetPages.logs')}
      emptyTitle={t('fortinetPages.noLogs')}
      emptyHint={t('fortinetPages.noLogsHint')}
      filterHint={level && t('fortinetPages.noLogsAtLevel')}
      actions={actions}
    >
      {isExtended && list.search && (
        <Text size="sm" c="dimmed">
          {t('fortinetPages.searchReach', { lines: formatCount(NEWEST_LINES_SEARCHED) })}
        </Text>
      )}
    </ListPage>
  );
}
