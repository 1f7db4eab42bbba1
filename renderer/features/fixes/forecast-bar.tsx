import { Badge, Button, Card, Group, Loader, Text } from '@mantine/core';
import { IconArrowRight } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { forecastFixes, type Fix, type FixList, type Forecast } from '#contract/calls/fixes.ts';
import type { Property } from '#contract/calls/properties.ts';
import { wordError } from '#renderer/shared/api/problem.ts';
import { useCall } from '#renderer/shared/api/use-call.ts';
import { Gain } from '#renderer/shared/fixes/gain.tsx';
import { formatDecimal } from '#renderer/shared/format.ts';
import { AssignButton } from '#renderer/shared/tasks/assign-button.tsx';
import classes from './fixes.module.css';
import { useTicks } from './ticks.ts';

interface FigureProps extends Pick<FixList, 'overall' | 'rank' | 'ranked'> {
  label: string;
  children?: ReactNode;
}

function Figure({ label, overall, rank, ranked, children }: FigureProps) {
  const { t } = useTranslation();
  return (
    <div>
      <Text size="xs" c="dimmed" fw={600}>
        {label}
      </Text>
      <Group gap="2px 10px" className="figures">
        <Text fz={26} fw={650} lh={1.2}>
          {formatDecimal(overall)}
        </Text>
        {rank !== null && <Text size="sm">{t('fixes.rank', { rank, ranked })}</Text>}
        {children}
      </Group>
    </div>
  );
}

function Outcome({ list, forecast, ticked }: { list: FixList; forecast: Forecast; ticked: Fix[] }) {
  const { t } = useTranslation();
  const assigned = ticked.filter(({ task }) => task).length;
  return (
    <Figure label={t('fixes.after', { count: ticked.length })} {...forecast} ranked={list.ranked}>
      <Gain before={list.overall} forecast={forecast} />
      {assigned > 0 && <Badge color="gray">{t('assign.alreadyCount', { count: assigned })}</Badge>}
    </Figure>
  );
}

/** Today's score beside the one that the ticked fixes would give. It stays in view while the list scrolls. */
export function ForecastBar({ hotel, list }: { hotel: Property; list: FixList }) {
  const { t } = useTranslation();
  const ticks = useTicks();
  const fixable = list.fixes.filter(({ is_fixable }) => is_fixable);
  const ticked = list.fixes.filter(({ id }) => ticks.ids.has(id));
  const ids = [...ticks.ids];
  const isTicked = ids.length > 0;
  const input = { params: { pid: hotel.pid }, body: { ids } };
  const { data, error, isPlaceholderData, refetch } = useCall(forecastFixes, input, {
    enabled: isTicked,
    keepPrevious: true,
  });

  function outcome() {
    if (!isTicked) return <Text c="dimmed">{t('fixes.tickHint')}</Text>;
    if (error) return <Text c="var(--mantine-color-error)">{wordError(error)}</Text>;
    return data ? <Outcome list={list} forecast={data} ticked={ticked} /> : <Loader size="sm" />;
  }

  return (
    <Card
      component="section"
      aria-label={t('fixes.forecast')}
      className={classes.forecast}
      mod={{ ticked: isTicked }}
      py="sm"
    >
      <Group gap="8px 20px">
        <Figure label={t('fixes.today')} {...list} />
        {fixable.length > 0 && (
          <>
            <IconArrowRight size={20} className={classes.arrow} aria-hidden />
            <output className={classes.outcome} aria-busy={isTicked && isPlaceholderData}>
              {outcome()}
            </output>
            {isTicked && error && (
              <Button variant="default" size="xs" onClick={() => void refetch()}>
                {t('common.retry')}
              </Button>
            )}
          </>
        )}
        <Group gap="xs">
          {fixable.length > 0 && (
            <Button
              variant="default"
              size="xs"
              onClick={() => ticks.replace(isTicked ? [] : fixable.map(({ id }) => id))}
            >
              {isTicked ? t('fixes.untickAll') : t('fixes.tickAll')}
            </Button>
          )}
          <AssignButton size="xs" hotel={hotel} findings={ticked} onAssigned={() => ticks.replace([])} />
        </Group>
      </Group>
    </Card>
  );
}
