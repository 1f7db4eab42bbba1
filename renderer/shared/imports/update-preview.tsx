import { Card, Text } from '@mantine/core';
import type { TFunction } from 'i18next';
import { useTranslation } from 'react-i18next';
import type { FieldValue, RecordUpdate } from '#contract/calls/list-imports.ts';
import { FIELD_LABELS } from '../api/field-labels.ts';
import { DASH, formatDate } from '../format.ts';
import { describeAccess } from '../hotels/hotel-access.ts';
import type { Column } from '../table/columns.ts';
import { DataTable } from '../table/data-table.tsx';

type Change = Omit<RecordUpdate, 'changes'> & RecordUpdate['changes'][number];

const LABELS: Partial<Record<string, string>> = {
  ...FIELD_LABELS,
  is_visible: 'properties.fields.visible',
  role: 'person.role',
  property_rights: 'person.hotelAccess',
  is_active: 'users.state',
  language: 'listImports.language',
};

/** As the lists show it. */
function wordValue(t: TFunction, field: string, value: FieldValue): string {
  if (field === 'is_active') return value ? t('users.enabled') : t('users.disabled');
  if (typeof value === 'boolean') return value ? t('common.yes') : t('common.no');
  if (field === 'access_ends_on') return value ? formatDate(value) : t('person.noEnd');
  if (!value) return DASH;
  if (field === 'status') return t(`hotelStatus.names.${value}`);
  if (field === 'role') return t(`roles.names.${value}`);
  return field === 'property_rights' ? describeAccess(t, value) : value;
}

function textColumn(key: string, title: string, value: (change: Change) => string): Column<Change> {
  const render = (change: Change) => (
    <Text size="sm" miw={64} style={{ whiteSpace: 'normal', overflowWrap: 'anywhere' }}>
      {value(change)}
    </Text>
  );
  return { key, title, value, render };
}

/** Each value that an import would change, before and after. */
export function UpdatePreview({ updates }: { updates: RecordUpdate[] }) {
  const { t } = useTranslation();
  const changes = updates.flatMap(({ changes, ...record }) =>
    changes.map((change) => ({ ...record, ...change })),
  );
  if (changes.length === 0) return null;

  const columns = [
    textColumn('key', t('listImports.record'), ({ key }) => key),
    textColumn('field', t('listImports.field'), ({ field }) => t(LABELS[field] ?? field)),
    textColumn('from', t('listImports.from'), ({ field, from }) => wordValue(t, field, from)),
    textColumn('to', t('listImports.to'), ({ field, to }) => wordValue(t, field, to)),
  ];
  return (
    <Card padding={0}>
      <DataTable
        label={t('listImports.changes')}
        itemType={t('listImports.changeItems')}
        columns={columns}
        rows={changes}
        rowKey={({ line, field }) => `${line} ${field}`}
        sorting={false}
        maxHeight={240}
      />
    </Card>
  );
}
