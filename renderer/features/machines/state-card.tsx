import { Badge, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { MachineState } from '#contract/calls/machines.ts';
import { Section } from '#renderer/shared/components/section.tsx';
import { DASH, formatDateTime } from '#renderer/shared/format.ts';
import classes from './machines.module.css';

const Fact = ({ name, children }: { name: string; children: ReactNode }) => (
  <div>
    <dt>{name}</dt>
    <dd>{children || DASH}</dd>
  </div>
);

interface Props {
  state: MachineState;
  source: string;
  hasConsole: boolean;
}

export function StateCard({ state, source, hasConsole }: Props) {
  const { t } = useTranslation();
  const checks = [
    { name: 'disk', isGood: state.is_encrypted },
    { name: 'agent', isGood: state.is_up_to_date },
    { name: 'applications', isGood: state.is_scanned },
    { name: 'actions', isGood: !state.has_pending_actions },
  ] as const;

  return (
    <Section
      title={t('machines.state')}
      description={t('machines.asOf', { source, time: formatDateTime(state.arrived_at) })}
      className={classes.state}
    >
      <dl className={classes.facts}>
        {checks.map(({ name, isGood }) => (
          <Fact key={name} name={t(`machines.checks.${name}.name`)}>
            <Badge color={isGood ? 'green' : 'yellow'}>
              {t(`machines.checks.${name}.${isGood ? 'good' : 'bad'}`)}
            </Badge>
          </Fact>
        ))}
        <Fact name={t('machines.lastSeen')}>{formatDateTime(state.last_seen_at)}</Fact>
        <Fact name={t('machines.lastScan')}>{formatDateTime(state.last_scan_at)}</Fact>
        <Fact name={t('machines.type')}>{state.type}</Fact>
        <Fact name={t('machines.system')}>{state.system}</Fact>
      </dl>
      {!hasConsole && (
        <Text size="xs" c="dimmed" mt="xs">
          {t('machines.noConsole', { source })}
        </Text>
      )}
    </Section>
  );
}
