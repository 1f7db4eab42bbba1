// What each list's export holds.
import type { TFunction } from 'i18next';
import type { Attestation, Duty } from '#contract/calls/attestations.ts';
import type { Exemption } from '#contract/calls/manual-entries.ts';
import type { Column } from '#renderer/shared/table/columns.ts';

const columnsOf = <Row extends { name: string; property_name: string }>(
  t: TFunction,
  values: Record<string, Column<Row>['value']>,
): Column<Row>[] => [
  { key: 'property_name', title: t('hotels.property'), value: (row) => row.property_name },
  { key: 'name', title: t('integrations.columns.name'), value: (row) => row.name },
  ...Object.entries(values).map(([key, value]) => ({ key, title: t(`attestations.columns.${key}`), value })),
];

export const dutyColumns = (t: TFunction) =>
  columnsOf<Duty>(t, {
    status: ({ state }) => t(`attestations.states.${state}`),
    counts: (row) => row.is_in_force,
    valid_until: (row) => row.valid_until,
    reason: (row) => row.not_applicable?.reason ?? row.latest?.reason,
  });

export const submissionColumns = (t: TFunction) =>
  columnsOf<Attestation>(t, {
    status: ({ status }) => t(`attestations.statuses.${status}`),
    submitted_by: (row) => row.submitted_by,
    submitted_at: (row) => row.submitted_at,
    note: (row) => row.note,
    files: ({ files }) => files.map(({ sha256, name }) => `${sha256}  ${name}`).join('\n'),
    decided_by: (row) => row.decided_by,
    decided_at: (row) => row.decided_at,
    reason: (row) => row.reason,
    valid_until: (row) => row.valid_until,
  });

export const exemptionColumns = (t: TFunction) =>
  columnsOf<Exemption>(t, {
    reason: (row) => row.reason,
    decided_by: (row) => row.started_by,
    decided_at: (row) => row.started_at,
    ended_by: (row) => row.ended_by,
    ended_at: (row) => row.ended_at,
  });
