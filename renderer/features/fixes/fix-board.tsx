import { Alert, Anchor, Text } from '@mantine/core';
import { IconCircleCheck, IconHelpCircle, IconLock } from '@tabler/icons-react';
import { useMemo, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router-dom';
import type { Finding } from '#contract/calls/findings.ts';
import type { FixList, StaleSource } from '#contract/calls/fixes.ts';
import type { Property } from '#contract/calls/properties.ts';
import { FULL_MARKS } from '#contract/breakdown.ts';
import { keysFor } from '#contract/kind-words.ts';
import { useFeature } from '#renderer/shared/api/meta.ts';
import { Section } from '#renderer/shared/components/section.tsx';
import { Empty, Stale } from '#renderer/shared/components/states.tsx';
import { AcknowledgeScope } from '#renderer/shared/findings/acknowledge-scope.tsx';
import { findingsAddress } from '#renderer/shared/findings/addresses.ts';
import { formatDate, formatDateTime } from '#renderer/shared/format.ts';
import { firstNames, sourceName } from '#renderer/shared/sources/source-names.ts';
import { DisputeDialog } from './dispute-dialog.tsx';
import classes from './fixes.module.css';
import { ForecastBar } from './forecast-bar.tsx';
import { JobList } from './job-list.tsx';
import { jobsOf } from './jobs.ts';
import { Planner } from './planner.tsx';
import { TicksContext, useStoredTicks } from './ticks.ts';
import { UnlistedLosses } from './unlisted-losses.tsx';

const MOST_STALE_NOTICES = 4;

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

function StaleNotices({ sources }: { sources: StaleSource[] }) {
  const { t } = useTranslation();
  if (sources.length > MOST_STALE_NOTICES) {
    const names = firstNames(sources.map(({ source }) => sourceName(source)));
    return <Stale>{t('fixes.staleSeveral', { sources: sources.length, names })}</Stale>;
  }
  return sources.map(({ source, arrived_at }) => (
    <Stale key={source}>
      {t(keysFor(source, 'fixes.stale'), { source: sourceName(source), time: formatDateTime(arrived_at) })}
    </Stale>
  ));
}

export function FixBoard({ hotel, list }: { hotel: Property; list: FixList }) {
  const { t } = useTranslation();
  const ticks = useStoredTicks(hotel.pid, list.fixes);
  const canPlan = useFeature('plan') && list.fixes.some(({ is_fixable }) => is_fixable);
  const [disputed, setDisputed] = useState<Finding>();
  const { urgent, toFix, toFade } = useMemo(() => jobsOf(list), [list]);
  // A server without own sources sends none.
  const unlisted = (list as Partial<FixList>).unlisted ?? [];
  const isInDoubt = list.provisional || list.unseen > 0 || list.stale_sources.length > 0;

  return (
    <TicksContext value={ticks}>
      {list.overall !== null && <ForecastBar hotel={hotel} list={list} />}
      <CapNotice list={list} />
      {toFix.length > 0 && list.overall === FULL_MARKS && (
        <Alert role="note" py={8} flex="none">
          {t('fixes.atFullMarks')}
        </Alert>
      )}
      {list.provisional && <Stale>{t('fixes.provisional')}</Stale>}
      <StaleNotices sources={list.stale_sources} />
      {list.unseen > 0 && (
        <Stale>
          {t('fixes.unseen', { count: list.unseen })}{' '}
          <Anchor component={Link} to={findingsAddress({ hotel: hotel.pid })} inherit underline="always">
            {t('fixes.seeFindings')}
          </Anchor>
        </Stale>
      )}

      <AcknowledgeScope>
        {urgent.length > 0 && (
          <Section title={t('fixes.actNow')} description={t('fixes.actNowHint')} className={classes.urgent}>
            <JobList
              // So that one which arrives while the page is shown opens too.
              key={urgent.map(({ key }) => key).join()}
              hotel={hotel}
              jobs={urgent}
              opened={urgent.length}
              onDispute={setDisputed}
            />
          </Section>
        )}
      </AcknowledgeScope>
      {list.overall !== null && canPlan && <Planner hotel={hotel} overall={list.overall} />}
      {toFix.length > 0 && (
        <Section title={t('fixes.toFix')} description={t('fixes.toFixHint')}>
          <JobList hotel={hotel} jobs={toFix} opened={urgent.length > 0 ? 0 : 1} onDispute={setDisputed} />
        </Section>
      )}
      {urgent.length === 0 && toFix.length === 0 && unlisted.length === 0 && (
        <Section title={t('fixes.toFix')}>
          <Empty
            icon={isInDoubt ? IconHelpCircle : IconCircleCheck}
            title={t('fixes.nothing')}
            hint={t('fixes.nothingHint')}
          />
        </Section>
      )}
      {unlisted.length > 0 && <UnlistedLosses hotel={hotel} losses={unlisted} />}
      {toFade.length > 0 && (
        <Section title={t('fixes.fading')} description={t('fixes.fadingHint')}>
          <JobList hotel={hotel} jobs={toFade} onDispute={setDisputed} />
        </Section>
      )}
      {list.accepted > 0 && (
        <Text size="sm" c="dimmed">
          {t('fixes.accepted', { count: list.accepted })}{' '}
          <Anchor component={Link} to={`/disputes?hotel=${hotel.pid}`} inherit underline="always">
            {t('fixes.seeDisputes')}
          </Anchor>
        </Text>
      )}

      {disputed && <DisputeDialog hotel={hotel} finding={disputed} onClose={() => setDisputed(undefined)} />}
    </TicksContext>
  );
}
