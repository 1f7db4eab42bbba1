import { SimpleGrid } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import { ColumnSelect } from './column-select.tsx';
import { Question, type QuestionProps } from './question.tsx';

/** The columns that name a finding. */
export function ColumnFields({ checks, columns, mapping, onChange }: QuestionProps) {
  const { t } = useTranslation();
  const hasId = mapping.id_column !== undefined || checks.some(({ kind }) => kind === 'open');
  const fields = hasId ? (['subject', 'id', 'detail'] as const) : (['subject', 'detail'] as const);

  return (
    <Question title={t('ownImport.columns.title')}>
      <SimpleGrid cols={{ base: 1, xs: fields.length }} spacing="xs" style={{ alignItems: 'end' }}>
        {fields.map((field) => (
          <ColumnSelect
            key={field}
            label={t(`ownImport.columns.${field}`)}
            description={t(`ownImport.columns.hints.${field}`)}
            none={t('ownImport.columns.none')}
            columns={columns}
            value={mapping[`${field}_column`]}
            onChange={(heading) => onChange({ ...mapping, [`${field}_column`]: heading })}
          />
        ))}
      </SimpleGrid>
    </Question>
  );
}
