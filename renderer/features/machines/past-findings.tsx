import { Card, Text } from '@mantine/core';
import type { TFunction } from 'i18next';
import { useTranslation } from 'react-i18next';
import { listFindings, type Spell } from '#contract/calls/findings.ts';
import type { Machine } from '#contract/calls/machines.ts';
import { wordCriterion } from '#contract/explanation-words.ts';
import { useCall } from '#renderer/shared/api/use-call.ts';
import { Section } from '#renderer/shared/components/section.tsx';
import { Loaded } from '#renderer/shared/components/states.tsx';
import { wordDetail } from '#renderer/shared/finding-detail.ts';
import { Acknowledgement } from '#renderer/shared/findings/acknowledgement.tsx';
import { SeverityBadge } from '#renderer/shared/findings/severity-badge.tsx';
import { formatDate } from '#renderer/shared/format.ts';
import type { Column } from '#renderer/shared/table/columns.ts';
import { DataTable } from '#renderer/shared/table/data-table.tsx';

const dayColumn = (key: 'opened_at' | 'closed_at', title: string): Column<Spell> => ({
  key,
  title,
  value: (spell) => spell[key],
  render: (spell) => formatDate(spell[key]),
});

function columnsOf(t: TFunction, spells: Spell[]): Column<Spell>[] {
  const acknowledged: Column<Spell> = {
    key: 'acknowledged',
    title: t('fixes.acknowledged'),
    value: (spell) => spell.acknowledged?.by,
    render: (spell) => <Acknowledgement spell={spell} />,
    maxWidth: 320,
  };
  return [
    {
      key: 'criterion',
      title: t('disputes.finding'),
      value: (spell) => wordCriterion(t, spell),
      maxWidth: 260,
    },
    {
      key: 'detail',
      title: t('fixes.detail'),
      value: ({ detail }) => wordDetail(detail),
      maxWidth: 320,
      visibleFrom: 'sm',
    },
    {
      key: 'severity',
      visibleFrom: 'sm',
      title: t('fixes.severity'),
      exported: ({ severity }) => t(`severities.${severity}`),
      render: ({ severity }) => <SeverityBadge severity={severity} />,
    },
    { ...dayColumn('opened_at', t('findings.fields.opened')), visibleFrom: 'sm' },
    dayColumn('closed_at', t('findings.fields.closed')),
    {
      key: 'closed_as',
      title: t('findings.fields.closedAs'),
      value: ({ closed_as }) => closed_as && t(`findings.closures.${closed_as}`),
    },
    ...(spells.some((spell) => spell.acknowledged) ? [acknowledged] : []),
  ];
}

export function PastFindings({ machine }: { machine: Machine }) {
  const { t } = useTranslation();
  const query = useCall(listFindings, {
    query: { machine: machine.id, status: 'closed', sort: '-closed_at' },
  });
  const title = t('machines.past');

  return (
    <Section
      title={title}
      description={query.data && t('findings.history.wholeFrom', { day: formatDate(query.data.whole_from) })}
      flex="none"
    >
      <Loaded query={query}>
        {({ findings }) =>
          findings.length === 0 ? (
            <Text size="sm">{t('machines.noPast')}</Text>
          ) : (
            <Card.Section mb="calc(-1 * var(--card-padding))">
              <DataTable
                label={title}
                exportAs={machine.name}
                itemType={t('fixes.itemType')}
                columns={columnsOf(t, findings)}
                rows={findings}
                rowKey={({ pid }) => pid}
              />
            </Card.Section>
          )
        }
      </Loaded>
    </Section>
  );
}
