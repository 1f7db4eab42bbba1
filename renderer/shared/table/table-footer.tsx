import { Group, Text } from '@mantine/core';
import { IconDownload } from '@tabler/icons-react';
import { useTranslation } from 'react-i18next';
import { useFeature } from '../api/meta.ts';
import { useAction } from '../api/use-action.ts';
import { BusyButton } from '../components/busy-button.tsx';
import { upperCase } from '../format.ts';
import classes from './data-table.module.css';
import { type Exportable, exportTable } from './export-table.ts';

export const PAGE_SIZE = 100;

export interface Paging {
  shown: number;
  total: number;
  /** What the rows are, in the plural. */
  itemType: string;
  pageSize: number;
  loading?: boolean;
  onLoadMore: () => void;
}

function LoadMore({ shown, total, itemType, loading, onLoadMore }: Paging) {
  const { t } = useTranslation();
  return (
    <Group gap="sm">
      <Text component="output" size="xs" c="dimmed" fw={600} className="figures">
        {t('table.shown', { shown, total, itemType: upperCase(itemType) })}
      </Text>
      <BusyButton
        variant="default"
        size="xs"
        disabled={shown >= total}
        loading={loading}
        onClick={onLoadMore}
      >
        {t('table.loadMore')}
      </BusyButton>
    </Group>
  );
}

/** A table that the window exports, or one that saves itself. */
type Exported<Row> = Exportable<Row> | { name: string; save: () => Promise<void> };

function ExportButton<Row>({ table }: { table: Exported<Row> }) {
  const { t } = useTranslation();
  const isAudited = useFeature('audit');
  const save = useAction(() => ('save' in table ? table.save() : exportTable(table, { isAudited })), {
    failure: t('tableExport.failed'),
  });
  return (
    <BusyButton
      variant="subtle"
      color="gray"
      size="compact-xs"
      ml="auto"
      title={t('tableExport.hint', { table: table.name })}
      leftSection={<IconDownload size={14} aria-hidden />}
      loading={save.isPending}
      onClick={() => save.mutate()}
    >
      {t('tableExport.button')}
    </BusyButton>
  );
}

/** Below a table: its export, and Load more if it is longer than one page. */
export function TableFooter<Row>({ table, paging }: { table: Exported<Row>; paging?: Paging }) {
  return (
    <Group gap="xs" className={classes.footer}>
      {paging && paging.total > paging.pageSize && <LoadMore {...paging} />}
      <ExportButton table={table} />
    </Group>
  );
}
