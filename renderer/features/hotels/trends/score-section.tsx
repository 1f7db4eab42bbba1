import { SegmentedControl, Stack, Text } from '@mantine/core';
import { IconChartLine } from '@tabler/icons-react';
import { useMemo, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useNavigate } from 'react-router-dom';
import type { Trends } from '#contract/calls/trends.ts';
import { listWeightChanges } from '#contract/calls/weight-history.ts';
import { useCan } from '#renderer/shared/api/permissions.ts';
import { Section } from '#renderer/shared/components/section.tsx';
import { Empty } from '#renderer/shared/components/states.tsx';
import { FORMS, type TrendAddress } from './address.ts';
import { HotelsDialog } from './hotels-dialog.tsx';
import { Legend } from './legend.tsx';
import { linesOf, MOST_LOOKS, scoredPoints, type Opened } from './lines.ts';
import { MarkLists } from './mark-lists.tsx';
import { ScoreChart } from './score-chart.tsx';
import { ScoreTable } from './score-table.tsx';

export function ScoreSection({ trends, address }: { trends: Trends; address: TrendAddress }) {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const mayReadHistory = useCan()(listWeightChanges);
  const [opened, open] = useState<Opened>();
  const { query, focus, form, change } = address;
  const { by, tag } = query;
  const lines = useMemo(() => linesOf(t, trends, { by, focus }), [t, trends, by, focus]);

  if (scoredPoints(trends.group).length === 0) {
    return (
      <Section title={t('trends.score.title')}>
        <Empty icon={IconChartLine} title={t('trends.score.none')} hint={t('trends.score.noneHint')} />
      </Section>
    );
  }

  const marks = {
    openHistory: mayReadHistory ? () => void navigate('/api/weight-history') : undefined,
    openCaps: (day: string) => open({ line: lines.group, first: day, last: day, only: 'newly_capped' }),
  };
  const isCrowded = lines.series.length > MOST_LOOKS && !lines.focused;
  return (
    <Section
      title={t('trends.score.title')}
      description={t('trends.score.about')}
      actions={
        <SegmentedControl
          size="xs"
          aria-label={t('trends.score.form')}
          data={FORMS.map((value) => ({ value, label: t(`trends.score.forms.${value}`) }))}
          value={form}
          onChange={(chosen) => change({ form: chosen === FORMS[0] ? null : chosen })}
        />
      }
    >
      <Stack gap="sm">
        {form === 'table' ? (
          <ScoreTable lines={lines.drawn} work={trends.work} open={open} />
        ) : (
          <ScoreChart
            trends={trends}
            lines={lines}
            openDay={(day) => open({ line: lines.main, first: day, last: day })}
            {...marks}
          />
        )}
        {lines.series.length > 0 && (
          <Text size="xs" c="dimmed">
            {isCrowded && `${t('trends.score.crowded', { most: MOST_LOOKS })} `}
            {t('trends.score.focusHint')}
          </Text>
        )}
        <Legend trends={trends} lines={lines} open={open} onFocus={(id) => change({ focus: id })} />
        <MarkLists trends={trends} {...marks} />
      </Stack>
      {opened && <HotelsDialog opened={opened} range={trends} tag={tag} onClose={() => open(undefined)} />}
    </Section>
  );
}
