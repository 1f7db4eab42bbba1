import { Text } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import type { AnswerOf } from '#contract/call.ts';
import { listFirewallScores } from '#contract/calls/fortinet.ts';
import { AXES } from '#contract/catalogue/index.ts';
import { useFeature } from '#renderer/shared/api/meta.ts';
import { useCan } from '#renderer/shared/api/permissions.ts';
import { formatCount } from '#renderer/shared/format.ts';
import { Score } from '#renderer/shared/scores/score.tsx';
import type { Column } from '#renderer/shared/table/columns.ts';
import { usePagedList } from '#renderer/shared/table/use-paged-list.ts';
import { ListPage } from '../frame/list-page.tsx';
import { siteColumn } from '../frame/table-columns.ts';
import { CoreWeights } from '../scores/core-weights.tsx';

type Row = AnswerOf<typeof listFirewallScores>['scores'][number];

const LEVELS = ['critical', 'error', 'warning', 'alert'] as const;
const FIELD_OF_AXIS = { awareness: 'a', compliance: 'c', experience: 'e' } as const;

function Lines({ lines, counted = lines }: { lines: number; counted: number | undefined }) {
  return (
    <>
      {formatCount(lines)}
      {counted !== lines && <Text span inherit c="dimmed">{` (${formatCount(counted)})`}</Text>}
    </>
  );
}

export function FirewallScoresPage() {
  const { t } = useTranslation();
  const can = useCan();
  const isExtended = useFeature('fortinet-logs');
  const hasWeights = useFeature('core-weights');

  const columns: Column<Row>[] = [
    siteColumn(320),
    ...LEVELS.map((level): Column<Row> => ({
      key: level,
      title: t(`fortinetPages.levels.${level}`),
      align: 'right',
      value: (row) => row[level],
      render: (row) => <Lines lines={row[level]} counted={row.counted?.[level]} />,
    })),
    ...AXES.map((axis): Column<Row> => ({
      key: axis,
      title: t(`weights.letters.${axis}`),
      align: 'right',
      value: (row) => row[FIELD_OF_AXIS[axis]],
      // What a plain v1 server means by these is not known, so they are shown as it sends them.
      render: isExtended ? (row) => <Score value={row[FIELD_OF_AXIS[axis]]} /> : undefined,
    })),
  ];
  if (isExtended) {
    columns.push({
      key: 'days_heard',
      title: t('fortinetPages.daysHeard'),
      align: 'right',
      value: (row) => row.days_heard,
    });
  }

  const list = usePagedList({
    call: listFirewallScores,
    rows: (answer) => answer.scores,
    columns,
  });

  return (
    <ListPage
      list={list}
      rowsAreSites
      description={t('fortinetPages.scores')}
      emptyHint={t('fortinetPages.noLogsHint')}
    >
      {hasWeights && can('settings.read') && <CoreWeights source="fortinet" />}
      {isExtended && (
        <Text size="sm" c="dimmed">
          {t('fortinetPages.scoresLegend')}
        </Text>
      )}
    </ListPage>
  );
}
