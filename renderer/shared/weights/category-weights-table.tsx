import { Group, Stack, Text } from '@mantine/core';
import { IconPencil } from '@tabler/icons-react';
import type { TFunction } from 'i18next';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { CategoryWeights } from '#contract/calls/weights.ts';
import { AXES, entryOf, isManual, type SourceId } from '#contract/catalogue/index.ts';
import { IconButton } from '../components/icon-button.tsx';
import { Empty, Loaded } from '../components/states.tsx';
import type { Column } from '../table/columns.ts';
import { DataTable } from '../table/data-table.tsx';
import { actionsColumn } from '../table/row-actions.tsx';
import { useSourceWeights } from './source-weights.ts';

/** A category's name, and its translation. An own source's has an id in place of a name. */
function wordsOf(t: TFunction, source: SourceId, category: string) {
  const id = category.toLowerCase();
  const { kind } = entryOf(source);
  const key = `categories.${source}.${id}`;
  if (kind === 'own') return { name: t(key), label: t(key) };
  return { name: id, label: kind === 'manual' ? id : t(key, { defaultValue: id }) };
}

/** The category as the server names it, and below it its translation where that says something else. */
function CategoryName({ source, category }: { source: SourceId; category: string }) {
  const { t } = useTranslation();
  const { name, label } = wordsOf(t, source, category);
  const saysMore = label !== name && ![name, name.replaceAll('-', ' ')].includes(label.toLowerCase());
  return (
    <>
      <Text inherit fw={500} lh={1.25} truncate title={name}>
        {name}
      </Text>
      {saysMore && (
        <Text size="xs" c="dimmed" lh={1.25} style={{ whiteSpace: 'normal' }}>
          {label}
        </Text>
      )}
    </>
  );
}

interface Props {
  source: SourceId;
  /** Gives each row an edit button. Without it the table is read-only. */
  onEdit?: (category: CategoryWeights) => void;
  /** Shown beside the scoring weight. */
  action?: ReactNode;
  maxHeight?: number;
}

/** A source's categories with their A, C and E values, under its scoring weight. It loads them itself. */
export function CategoryWeightsTable({ source, onEdit, action, maxHeight }: Props) {
  const { t } = useTranslation();
  const weights = useSourceWeights(source);

  const columns: Column<CategoryWeights>[] = [
    {
      key: 'category',
      title: t('weights.category'),
      exported: ({ category }) => wordsOf(t, source, category).name,
      render: ({ category }) => <CategoryName source={source} category={category} />,
      maxWidth: 260,
    },
    ...AXES.map((axis): Column<CategoryWeights> => ({
      key: axis,
      title: t(`weights.letters.${axis}`),
      align: 'right',
      width: 64,
      value: (row) => row[axis],
    })),
  ];
  if (onEdit) {
    columns.push(
      actionsColumn(t('common.actions'), (row) => (
        <IconButton
          label={t('weights.editCategory', { category: row.category.toLowerCase() })}
          icon={IconPencil}
          onClick={() => onEdit(row)}
        />
      )),
    );
  }

  return (
    <Loaded query={weights}>
      {({ scoringWeight, categories }) => (
        <Stack gap={4}>
          <Group justify="space-between" gap="xs" px="sm">
            <div>
              {scoringWeight !== undefined && (
                <Text fw={600}>{t('weights.scoringWeight', { weight: scoringWeight })}</Text>
              )}
              <Text size="xs" c="dimmed">
                {t('weights.legend')}
              </Text>
            </div>
            {action}
          </Group>
          {categories.length === 0 ? (
            <Empty title={t('weights.noCategories')} hint={isManual(source) && t('manualGroups.emptyHint')} />
          ) : (
            <DataTable
              label={t('weights.tableLabel', { source: t(`sources.${source}`) })}
              columns={columns}
              rows={categories}
              rowKey={({ category }) => category}
              sorting={false}
              maxHeight={maxHeight}
            />
          )}
        </Stack>
      )}
    </Loaded>
  );
}
