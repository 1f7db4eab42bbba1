import { Select } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import type { League } from '#contract/calls/leagues.ts';

const ALL = 'all';

interface Props {
  leagues: League[];
  league: number | undefined;
  onChange: (league: number | undefined) => void;
}

export function LeagueChoice({ leagues, league, onChange }: Props) {
  const { t } = useTranslation();
  const choices = leagues.map(({ number, agents }) => ({
    value: String(number),
    label: agents ? t('leagues.ofSize', { number, ...agents }) : t('leagues.ofNoSize', { number }),
  }));
  return (
    <Select
      aria-label={t('leagues.label')}
      w={260}
      allowDeselect={false}
      data={[{ value: ALL, label: t('leagues.all') }, ...choices]}
      value={league ? String(league) : ALL}
      onChange={(value) => onChange(value === ALL ? undefined : Number(value))}
    />
  );
}
