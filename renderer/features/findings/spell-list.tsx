import { Group, Text } from '@mantine/core';
import type { TFunction } from 'i18next';
import { useMemo } from 'react';
import { useTranslation } from 'react-i18next';
import { listFindings, type Spell } from '#contract/calls/findings.ts';
import { isManual } from '#contract/catalogue/index.ts';
import { besideHotel } from '#contract/finding-words.ts';
import { today } from '#renderer/shared/days.ts';
import { SeverityBadge } from '#renderer/shared/findings/severity-badge.tsx';
import { formatDate } from '#renderer/shared/format.ts';
import type { Column } from '#renderer/shared/table/columns.ts';
import { BareTable } from '#renderer/shared/table/data-table.tsx';
import classes from './findings.module.css';
import { Results } from './results.tsx';
import { Due, Fault, HotelLink, Progress, Subject } from './spell-parts.tsx';
import { useIsPhone } from '#renderer/shared/use-is-phone.ts';
import { usePages, type Listing } from './use-pages.ts';
import { sortingOf, type ViewProps } from './view.ts';

const SPELLS: Listing<typeof listFindings, Spell> = {
  call: listFindings,
  rowsOf: ({ findings }) => findings,
  keyOf: ({ pid }) => pid,
};

const columnsOf = (t: TFunction, isPast: boolean): Column<Spell>[] => [
  {
    key: 'severity',
    title: t('findings.fields.severity'),
    width: 1,
    value: (row) => row.severity,
    render: (row) => <SeverityBadge severity={row.severity} />,
  },
  {
    key: 'criterion',
    title: t('disputes.finding'),
    maxWidth: 380,
    value: (row) => row.criterion,
    render: (row) => <Fault spell={row} />,
  },
  {
    key: 'subject',
    title: t('findings.fields.subject'),
    maxWidth: 240,
    value: (row) => row.subject,
    render: (row) => <Subject spell={row} />,
  },
  {
    key: 'hotel',
    title: t('findings.fields.hotel'),
    maxWidth: 240,
    value: (row) => row.hotel.name,
    render: (row) => <HotelLink spell={row} />,
  },
  {
    key: 'opened_at',
    title: t('findings.fields.opened'),
    value: (row) => row.opened_at,
    render: (row) => <span className="figures">{formatDate(row.opened_at)}</span>,
  },
  {
    key: 'due_on',
    title: t('findings.fields.due'),
    value: (row) => row.due_on,
    render: (row) => <Due spell={row} />,
  },
  {
    key: 'closed_at',
    title: isPast ? t('findings.fields.progressSince') : t('findings.fields.progress'),
    maxWidth: 280,
    value: (row) => row.closed_at,
    render: (row) => <Progress spell={row} />,
  },
];

function SpellCard({ spell }: { spell: Spell }) {
  const { t } = useTranslation();
  return (
    <li>
      <Group justify="space-between" align="flex-start" wrap="nowrap" gap="xs">
        <Fault spell={spell} />
        <SeverityBadge severity={spell.severity} />
      </Group>
      <Group gap="2px 0.75rem">
        {!isManual(spell.source) && besideHotel(spell).subject && <Subject spell={spell} />}
        <HotelLink spell={spell} />
      </Group>
      <Text size="xs" c="dimmed">
        {t('findings.fields.opened')} {formatDate(spell.opened_at)}
        {spell.due_on && (
          <>
            {` · ${t('findings.fields.due')} `}
            <Due spell={spell} />
          </>
        )}
      </Text>
      <Progress spell={spell} />
    </li>
  );
}

export function SpellList({ view, change }: ViewProps) {
  const { t } = useTranslation();
  const pages = usePages(SPELLS, view);
  const isPhone = useIsPhone();
  const isPast = view.as_of !== undefined && view.as_of < today();
  const columns = useMemo(() => columnsOf(t, isPast), [t, isPast]);
  const label = t('findings.title');
  const counted = (count: number) =>
    view.as_of
      ? t('findings.counts.asOf', { count, day: formatDate(view.as_of) })
      : t(`findings.counts.${view.status ?? 'open'}`, { count });

  return (
    <Results view={view} pages={pages} itemType={label} wordTotal={counted}>
      {(rows) =>
        isPhone ? (
          <ul aria-label={label} className={classes.cards}>
            {rows.map((spell) => (
              <SpellCard key={spell.pid} spell={spell} />
            ))}
          </ul>
        ) : (
          <BareTable
            label={label}
            columns={columns}
            rows={rows}
            rowKey={SPELLS.keyOf}
            sorting={sortingOf({ view, change }, 'severity')}
          />
        )
      }
    </Results>
  );
}
