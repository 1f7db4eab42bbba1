import { Button, Group, Text } from '@mantine/core';
import { IconUserCheck } from '@tabler/icons-react';
import { use } from 'react';
import { useTranslation } from 'react-i18next';
import { acknowledgeFinding } from '#contract/calls/acknowledgements.ts';
import type { Spell } from '#contract/calls/findings.ts';
import { useCan } from '../api/permissions.ts';
import { formatDateTime } from '../format.ts';
import { AskToAcknowledge } from './acknowledge-scope.tsx';
import { findingLine } from './finding-line.ts';

function Acknowledged({ by, at, note }: NonNullable<Spell['acknowledged']>) {
  const { t } = useTranslation();
  return (
    <Group gap={6} wrap="nowrap" align="flex-start" miw={0}>
      <IconUserCheck size={16} style={{ flex: 'none' }} aria-hidden />
      <div style={{ overflowWrap: 'anywhere', whiteSpace: 'pre-line' }}>
        <Text size="xs">{t('acknowledgement.byOn', { name: by, time: formatDateTime(at) })}</Text>
        {note && (
          <Text size="xs" c="dimmed">
            {note}
          </Text>
        )}
      </div>
    </Group>
  );
}

/** Who has acknowledged a finding, when, and their note. While an urgent one waits for that, the button. */
export function Acknowledgement({ spell }: { spell: Spell }) {
  const { t } = useTranslation();
  const can = useCan();
  const ask = use(AskToAcknowledge);
  if (!ask) throw new Error('An acknowledgement needs an AcknowledgeScope around it.');
  const isAwaited = spell.severity === 'urgent' && !spell.closed_at && !spell.acknowledged;

  return (
    <>
      {spell.acknowledged && <Acknowledged {...spell.acknowledged} />}
      {isAwaited && can(acknowledgeFinding) && (
        <Button
          size="compact-sm"
          variant="default"
          flex="none"
          aria-label={t('acknowledgement.actionOn', { finding: findingLine(spell) })}
          onClick={() => ask(spell)}
        >
          {t('acknowledgement.action')}
        </Button>
      )}
      {isAwaited && !can(acknowledgeFinding) && (
        <Text size="xs" c="dimmed">
          {t('acknowledgement.awaited')}
        </Text>
      )}
    </>
  );
}
