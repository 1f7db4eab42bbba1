import { Alert, List, ScrollArea, Text } from '@mantine/core';
import { IconAlertTriangle, IconHelp } from '@tabler/icons-react';
import { useTranslation } from 'react-i18next';
import type { OwnImportResult } from '#contract/calls/own-imports.ts';
import { awaitsAnswers, type Previewed } from './outcome.ts';
import { namesOf } from './questions.ts';

const NAMED = 4;

/** An export that was filtered or cut short looks just like good news. */
export function ClosingMost({ hotels }: { hotels: OwnImportResult['closing_most'] }) {
  const { t } = useTranslation();
  if (hotels.length === 0) return null;
  return (
    <Alert
      color="red"
      py="xs"
      icon={<IconAlertTriangle size={18} aria-hidden />}
      title={t('ownImport.closingMost.title', { count: hotels.length })}
    >
      <Text size="sm">{t('ownImport.closingMost.hint')}</Text>
      <ScrollArea.Autosize mah={110} type="auto" viewportProps={{ tabIndex: 0 }}>
        <List size="sm" style={{ overflowWrap: 'anywhere' }}>
          {hotels.map(({ pid, name, closed, open }) => (
            <List.Item key={pid}>{t('ownImport.closingMost.hotel', { name, closed, open })}</List.Item>
          ))}
        </List>
      </ScrollArea.Autosize>
    </Alert>
  );
}

export function Unknowns({ previewed }: { previewed: Previewed }) {
  const { t } = useTranslation();
  const { unknown_hotels, unknown_checks, unknown_values } = previewed.result;
  const unknowns = {
    hotels: namesOf(unknown_hotels, true).map(({ name }) => name),
    checks: unknown_checks.map(({ value }) => value),
    values: [...new Set(unknown_values.map(({ value }) => value))],
  };
  const lines = Object.entries(unknowns).flatMap(([kind, values]) => {
    const first = values.slice(0, NAMED).map((value) => value || t('ownImport.emptyCell'));
    const names = first.join(', ') + (values.length > NAMED ? '…' : '');
    return values.length > 0 ? t(`ownImport.unknowns.${kind}`, { count: values.length, names }) : [];
  });
  if (lines.length === 0) return null;

  return (
    <Alert role="note" color="yellow" py="xs" icon={<IconHelp size={18} aria-hidden />}>
      {lines.map((line) => (
        <Text key={line} size="sm" lineClamp={3} style={{ overflowWrap: 'anywhere' }}>
          {line}
        </Text>
      ))}
      {awaitsAnswers(previewed) && (
        <Text size="sm" fw={600}>
          {t('ownImport.unknowns.answerFirst')}
        </Text>
      )}
    </Alert>
  );
}
