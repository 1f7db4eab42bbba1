import { IconTrendingUp } from '@tabler/icons-react';
import { memo } from 'react';
import { useTranslation } from 'react-i18next';
import type { Summary } from '#contract/calls/dashboard.ts';
import type { TopEntry } from '#contract/calls/leaderboard.ts';
import { Section } from '#renderer/shared/components/section.tsx';
import { Empty } from '#renderer/shared/components/states.tsx';
import { Change } from '#renderer/shared/scores/change.tsx';
import { ScoreBar } from '#renderer/shared/scores/score-bar.tsx';
import { RankingRow } from './ranking-row.tsx';
import classes from './ranking.module.css';

type RowProps = Omit<TopEntry, 'pid'> & { place: number; isChosen: boolean };

/** Every hotel's dashboard has the same list, so a switch changes two rows at most. */
const TopRow = memo(function TopRow({ change, ...row }: RowProps) {
  return (
    <RankingRow {...row} change={<Change value={change} size="xs" />}>
      <ScoreBar value={row.score} h={3} />
    </RankingRow>
  );
});

export function TopCard({ summary, chosenPid }: { summary: Summary; chosenPid?: number }) {
  const { t } = useTranslation();
  const entries = summary.top7days;
  const title = summary.leaders_only ? t('dashboard.top.ofGroup') : t('dashboard.top.title');
  return (
    <Section title={title} description={t('dashboard.top.about')} className={classes.top}>
      {entries.length === 0 ? (
        <Empty icon={IconTrendingUp} title={t('dashboard.top.empty')} hint={t('dashboard.top.emptyHint')} />
      ) : (
        // It takes the focus so that it can be scrolled by keyboard.
        // oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex
        <ol className={classes.list} tabIndex={0}>
          {entries.map(({ pid, ...entry }, index) => (
            <TopRow key={pid} {...entry} place={index + 1} isChosen={pid === chosenPid} />
          ))}
        </ol>
      )}
    </Section>
  );
}
