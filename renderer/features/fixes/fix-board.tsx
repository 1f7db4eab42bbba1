import { Alert, Anchor, Text } from '@mantine/core';
import { IconCircleCheck, IconLock } from '@tabler/icons-react';
import { useMemo, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router-dom';
import type { Finding } from '#contract/calls/findings.ts';
import type { FixList } from '#contract/calls/fixes.ts';
import type { Property } from '#contract/calls/properties.ts';
import { FULL_MARKS } from '#contract/breakdown.ts';
import { Section } from '#renderer/shared/components/section.tsx';
import { Empty, Stale } from '#renderer/shared/components/states.tsx';
import { formatDate, formatDateTime } from '#renderer/shared/format.ts';
import { DisputeDialog } from './dispute-dialog.tsx';
import { ForecastBar } from './forecast-bar.tsx';
import { JobList } from './job-list.tsx';
import { fadingJobs, fixJobs } from './jobs.ts';
import { TicksContext, useTicks } from './ticks.ts';

function CapNotice({ list }: { list: FixList }) {
  const { t } = useTranslation();
  const { cap, cap_lifts_on: liftsOn } = list;
  if (cap === null) return null;

  return (
    <Alert color="red" py={8} flex="none" icon={<IconLock size={18} aria-hidden />}>
      {liftsOn
        ? t('fixes.cappedUntil', { cap, date: formatDate(liftsOn) })
        : t('fixes.cappedUntilFixed', { cap })}
    </Alert>
  );
}

export function FixBoard({ hotel, list }: { hotel: Property; list: FixList }) {
  const { t } = useTranslation();
  const ticks = useTicks(list.fixes);
  const [disputed, setDisputed] = useState<Finding>();
  const [toFix, toFade] = useMemo(() => [fixJobs(list), fadingJobs(list)], [list]);

  return (
    <TicksContext value={ticks}>
      <ForecastBar hotel={hotel} list={list} />
      <CapNotice list={list} />
      {toFix.length > 0 && list.overall === FULL_MARKS && (
        <Alert role="note" py={8} flex="none">
          {t('fixes.atFullMarks')}
        </Alert>
      )}
      {list.stale_sources.map(({ source, arrived_at }) => (
        <Stale key={source}>
          {t('fixes.stale', { source: t(`sources.${source}`), time: formatDateTime(arrived_at) })}
        </Stale>
      ))}

      <Section title={t('fixes.toFix')} description={toFix.length > 0 && t('fixes.toFixHint')}>
        {toFix.length > 0 ? (
          <JobList hotel={hotel} jobs={toFix} opensFirst onDispute={setDisputed} />
        ) : (
          <Empty icon={IconCircleCheck} title={t('fixes.nothing')} hint={t('fixes.nothingHint')} />
        )}
      </Section>
      {toFade.length > 0 && (
        <Section title={t('fixes.fading')} description={t('fixes.fadingHint')}>
          <JobList hotel={hotel} jobs={toFade} onDispute={setDisputed} />
        </Section>
      )}
      {list.accepted > 0 && (
        <Text size="sm" c="dimmed">
          {t('fixes.accepted', { count: list.accepted })}{' '}
          <Anchor component={Link} to="/disputes" inherit underline="always">
            {t('fixes.seeDisputes')}
          </Anchor>
        </Text>
      )}

      {disputed && <DisputeDialog hotel={hotel} finding={disputed} onClose={() => setDisputed(undefined)} />}
    </TicksContext>
  );
}
