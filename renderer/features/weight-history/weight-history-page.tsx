import { Card } from '@mantine/core';
import { IconSearchOff } from '@tabler/icons-react';
import type { TFunction } from 'i18next';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { listWeightChanges, rollBackWeights, type WeightChange } from '#contract/calls/weight-history.ts';
import { wordAuthor, wordDifference } from '#contract/weight-words.ts';
import { useCan } from '#renderer/shared/api/permissions.ts';
import { Page } from '#renderer/shared/components/page.tsx';
import { SearchBox } from '#renderer/shared/components/search-box.tsx';
import { Empty, Loaded } from '#renderer/shared/components/states.tsx';
import { formatDateTime } from '#renderer/shared/format.ts';
import type { Column } from '#renderer/shared/table/columns.ts';
import { ListFooter } from '#renderer/shared/table/paged-table.tsx';
import { usePagedList } from '#renderer/shared/table/use-paged-list.ts';
import { ChangeEntry, wordWhy } from './change-entry.tsx';
import { RollbackDialog } from './rollback-dialog.tsx';
import classes from './weight-history.module.css';

const PAGE_SIZE = 20;

const exportedColumns = (t: TFunction): Column<WeightChange>[] => [
  { key: 'version', title: t('weightHistory.columns.version'), value: ({ version }) => version },
  { key: 'at', title: t('weightHistory.columns.when'), value: ({ at }) => formatDateTime(at) },
  { key: 'author', title: t('weightHistory.columns.who'), value: (change) => wordAuthor(t, change) },
  { key: 'reason', title: t('weightHistory.columns.why'), value: (change) => wordWhy(t, change) },
  {
    key: 'differences',
    title: t('weightHistory.columns.what'),
    value: ({ differences }) => differences.map((one) => wordDifference(t, one)).join('\n'),
  },
];

export function WeightHistoryPage() {
  const { t } = useTranslation();
  const mayRollBack = useCan()(rollBackWeights);
  const [undone, setUndone] = useState<number>();
  const list = usePagedList({
    call: listWeightChanges,
    rows: ({ changes }) => changes,
    columns: exportedColumns(t),
    pageSize: PAGE_SIZE,
  });
  const title = t('weightHistory.title');

  return (
    <Page
      title={title}
      description={t('weightHistory.description')}
      actions={<SearchBox label={t('common.search')} onSearch={list.setSearch} />}
    >
      <Card padding={0}>
        <Loaded query={list}>
          {({ rows }) =>
            rows.length === 0 ? (
              <Empty icon={IconSearchOff} title={t('table.noMatch', { search: list.search })} />
            ) : (
              <>
                <ol className={classes.changes} aria-label={title}>
                  {rows.map((change) => (
                    <ChangeEntry
                      key={change.version}
                      change={change}
                      onRollBack={
                        mayRollBack && change.can_roll_back ? () => setUndone(change.version) : undefined
                      }
                    />
                  ))}
                </ol>
                <ListFooter list={list} name={title} itemType={t('weightHistory.versions')} />
              </>
            )
          }
        </Loaded>
      </Card>
      {undone !== undefined && <RollbackDialog version={undone} onClose={() => setUndone(undefined)} />}
    </Page>
  );
}
