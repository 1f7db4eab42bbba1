import { Box, Card, Group, Text } from '@mantine/core';
import type { UseQueryResult } from '@tanstack/react-query';
import { useTranslation } from 'react-i18next';
import type { AnswerOf } from '#contract/call.ts';
import { switchLeagues, type League, type listLeagues } from '#contract/calls/leagues.ts';
import { useFeature } from '#renderer/shared/api/meta.ts';
import { useCan } from '#renderer/shared/api/permissions.ts';
import { Loaded } from '#renderer/shared/components/states.tsx';
import { Change } from '#renderer/shared/scores/change.tsx';
import type { RankedRow } from '#renderer/shared/scores/records.ts';
import { LeadersOnlySwitch, LeagueSwitch } from './switches.tsx';

/** Choosing a league shows its own. */
const MOST_NAMED = 6;

function MostImproved({ leagues, rows }: { leagues: League[]; rows: RankedRow[] }) {
  const { t } = useTranslation();
  const winners = leagues
    .flatMap(({ number, most_improved }) => most_improved.map((hotel) => ({ ...hotel, number })))
    .filter(({ pid }) => rows.some((row) => row.pid === pid))
    .slice(0, MOST_NAMED);

  return (
    <Box flex="1 1 20rem">
      <Group gap={4} style={{ columnGap: '1.5rem' }}>
        <Text fw={600}>{t('leagues.mostImproved')}</Text>
        {winners.length === 0 && <Text c="dimmed">{t('leagues.noneImproved')}</Text>}
        {winners.map(({ pid, name, number, points }) => (
          <Group key={pid} gap={6} wrap="nowrap">
            <Text style={{ overflowWrap: 'anywhere' }}>
              {leagues.length > 1 ? t('leagues.winner', { name, number }) : name}
            </Text>
            <Change value={points} />
          </Group>
        ))}
      </Group>
      <Text size="xs" c="dimmed">
        {t('leagues.improvedAbout')}
      </Text>
    </Box>
  );
}

interface Props {
  query: UseQueryResult<AnswerOf<typeof listLeagues>>;
  /** The hotels that the table shows. */
  rows: RankedRow[];
}

export function LeagueSummary({ query, rows }: Props) {
  const maySwitch = useCan()(switchLeagues);
  const hasLeadersOnly = useFeature('leaders-only');
  return (
    <Card padding="sm">
      <Loaded query={query}>
        {({ leagues, by_size }) => (
          <Group justify="space-between" gap="sm">
            <MostImproved leagues={leagues} rows={rows} />
            {maySwitch && <LeagueSwitch isOn={by_size} />}
            {maySwitch && hasLeadersOnly && <LeadersOnlySwitch />}
          </Group>
        )}
      </Loaded>
    </Card>
  );
}
