import { Badge } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import { listRiskApplications, RISK_LEVELS, type RiskLevel } from '#contract/calls/sentinelone.ts';
import { usePagedList } from '#renderer/shared/table/use-paged-list.ts';
import { ListPage } from '../frame/list-page.tsx';
import { siteColumn } from '../frame/table-columns.ts';

const COLORS: Record<RiskLevel, string> = { critical: 'red', high: 'yellow', medium: 'gray', low: 'gray' };

export function RiskApplicationsPage() {
  const { t } = useTranslation();
  const nameOf = (level: RiskLevel) => t(`sentinelOnePages.riskLevels.${level}`, { defaultValue: level });
  const list = usePagedList({
    call: listRiskApplications,
    rows: (answer) => answer.riskApplications,
    columns: [
      siteColumn(280),
      {
        key: 'computer',
        title: t('sentinelOnePages.computer'),
        value: ({ computer }) => computer,
        maxWidth: 260,
      },
      {
        key: 'risk_level',
        title: t('sentinelOnePages.riskLevel'),
        value: (row) => RISK_LEVELS.indexOf(row.risk_level),
        exported: (row) => nameOf(row.risk_level),
        render: ({ risk_level: level }) => <Badge color={COLORS[level] ?? 'gray'}>{nameOf(level)}</Badge>,
      },
      {
        key: 'application',
        title: t('sentinelOnePages.application'),
        value: (row) => row.application,
        maxWidth: 380,
      },
    ],
  });

  return <ListPage list={list} description={t('sentinelOnePages.riskApplications')} />;
}
