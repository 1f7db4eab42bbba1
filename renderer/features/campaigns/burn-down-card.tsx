import { Box, Button, ColorSwatch, Group, Text } from '@mantine/core';
import type { TFunction } from 'i18next';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { BurnDownDay, Campaign } from '#contract/calls/campaigns.ts';
import { Section } from '#renderer/shared/components/section.tsx';
import { formatDate } from '#renderer/shared/format.ts';
import type { Column } from '#renderer/shared/table/columns.ts';
import { DataTable } from '#renderer/shared/table/data-table.tsx';
import { BurnDownChart } from './burn-down-chart.tsx';
import classes from './campaigns.module.css';
import { COLORS, KINDS } from './series.ts';

const HEIGHT = 230;

const columnsOf = (t: TFunction): Column<BurnDownDay>[] => [
  {
    key: 'day',
    title: t('integrations.columns.date'),
    value: ({ day }) => day,
    render: ({ day }) => formatDate(day),
  },
  ...KINDS.map((kind): Column<BurnDownDay> => ({
    key: kind,
    title: t(`campaigns.series.${kind}`),
    align: 'right',
    value: ({ counts }) => counts?.[kind],
  })),
  { key: 'line', title: t('campaigns.series.line'), align: 'right', value: ({ line }) => Math.ceil(line) },
];

export function BurnDownCard({ campaign }: { campaign: Campaign }) {
  const { t } = useTranslation();
  const [isTable, setTable] = useState(false);
  const days = campaign.burn_down;
  const kinds = KINDS.filter((kind) => kind === 'open' || days.some(({ counts }) => counts?.[kind]));
  const toggle = (
    <Button variant="subtle" size="compact-xs" onClick={() => setTable(!isTable)}>
      {t(isTable ? 'campaigns.asChart' : 'campaigns.asTable')}
    </Button>
  );

  return (
    <Section title={t('campaigns.burnDown')} actions={toggle}>
      {isTable ? (
        <DataTable
          label={t('campaigns.burnDown')}
          columns={columnsOf(t)}
          rows={days.filter(({ counts }) => counts).toReversed()}
          rowKey={({ day }) => day}
          maxHeight={HEIGHT}
        />
      ) : (
        <>
          <Box h={HEIGHT} flex="1 0 auto" display="grid">
            <BurnDownChart campaign={campaign} kinds={kinds} />
          </Box>
          <Group gap="2px 1rem" mt="xs" justify="center">
            {kinds.map((kind) => (
              <Group key={kind} gap={6}>
                <ColorSwatch color={COLORS[kind]} size={10} withShadow={false} aria-hidden />
                <Text size="xs">{t(`campaigns.series.${kind}`)}</Text>
              </Group>
            ))}
            <Group gap={6}>
              <span className={classes.dashes} />
              <Text size="xs">{t('campaigns.series.line')}</Text>
            </Group>
          </Group>
        </>
      )}
    </Section>
  );
}
