import { IconListDetails } from '@tabler/icons-react';
import type { TFunction } from 'i18next';
import type { AuditEntry } from '#contract/calls/audit.ts';
import { IconButton } from '#renderer/shared/components/icon-button.tsx';
import { formatDateTime } from '#renderer/shared/format.ts';
import type { Column } from '#renderer/shared/table/columns.ts';
import { actionsColumn } from '#renderer/shared/table/row-actions.tsx';
import { summaryOf } from './changed-fields.ts';

export const originOf = (t: TFunction, { via, ip }: AuditEntry): string =>
  [t(`audit.via.${via}`), ip].filter(Boolean).join(' · ');

export const auditColumns = (t: TFunction, onOpen: (entry: AuditEntry) => void): Column<AuditEntry>[] => [
  {
    key: 'at',
    title: t('audit.when'),
    value: ({ at }) => at,
    render: ({ at }) => formatDateTime(at),
    width: 150,
  },
  { key: 'actor', title: t('audit.who'), value: ({ actor }) => actor, maxWidth: 270 },
  {
    key: 'via',
    title: t('audit.origin'),
    value: (entry) => originOf(t, entry),
    maxWidth: 170,
  },
  {
    key: 'action',
    title: t('audit.action'),
    value: ({ action }) => t(`auditActions.${action}`),
    maxWidth: 290,
  },
  { key: 'subject', title: t('audit.subject'), value: ({ subject }) => subject, maxWidth: 180 },
  {
    key: 'values',
    title: t('audit.values'),
    value: (entry) => (entry.has_other_hotels ? t('audit.withheld') : summaryOf(entry)),
    maxWidth: 200,
  },
  actionsColumn(t('common.actions'), (entry) => (
    <IconButton label={t('audit.open')} icon={IconListDetails} onClick={() => onOpen(entry)} />
  )),
];
