import { Badge, type MantineColor, Tooltip } from '@mantine/core';
import { IconMedal } from '@tabler/icons-react';
import { useTranslation } from 'react-i18next';
import type { MedalKind } from '#contract/calls/leaderboard.ts';

const METALS: Record<MedalKind, { edge: string; face: string }> = {
  gold: { edge: '#b58500', face: '#f6cf4c' },
  silver: { edge: '#7f8a9d', face: '#d5dae3' },
  bronze: { edge: '#a8602c', face: '#dd9a66' },
};

export function Medal({ kind, size = 18 }: { kind: MedalKind; size?: number }) {
  const { t } = useTranslation();
  const { edge, face } = METALS[kind];
  return (
    <IconMedal
      title={t(`marks.medals.${kind}`)}
      size={size}
      stroke={1.75}
      color={edge}
      fill={face}
      style={{ flex: 'none', verticalAlign: 'middle' }}
    />
  );
}

export const Mark = ({ color, hint, children }: { color: MantineColor; hint: string; children: string }) => (
  <Tooltip label={hint}>
    <Badge component="span" color={color} size="sm" flex="none" tabIndex={0}>
      {children}
    </Badge>
  </Tooltip>
);

/** Marks a score that rests on too few sources to be compared with the others. */
export function ProvisionalMark({ hint }: { hint?: string }) {
  const { t } = useTranslation();
  return (
    <Mark color="yellow" hint={hint ?? t('marks.provisionalHint')}>
      {t('marks.provisional')}
    </Mark>
  );
}
