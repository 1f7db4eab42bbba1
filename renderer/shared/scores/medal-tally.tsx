import { Group, type GroupProps, Text } from '@mantine/core';
import { type MedalCounts, MEDALS } from '#contract/calls/leaderboard.ts';
import { formatCount } from '../format.ts';
import { Medal } from './marks.tsx';

interface Props extends GroupProps {
  medals: MedalCounts;
  size?: number;
}

export const MedalTally = ({ medals, size = 18, ...group }: Props) => (
  <Group gap="sm" wrap="nowrap" {...group}>
    {MEDALS.map((kind) => (
      <Group key={kind} gap={3} wrap="nowrap">
        <Medal kind={kind} size={size} />
        <Text span inherit fw={600} className="figures">
          {formatCount(medals[kind])}
        </Text>
      </Group>
    ))}
  </Group>
);
