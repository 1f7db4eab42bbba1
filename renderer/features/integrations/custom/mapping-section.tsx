import { Button, Text } from '@mantine/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Mapping } from '#contract/calls/own-imports.ts';
import { type OwnSource, updateOwnSource } from '#contract/calls/own-sources.ts';
import { send } from '#renderer/shared/api/client.ts';
import { useCan } from '#renderer/shared/api/permissions.ts';
import { useAction } from '#renderer/shared/api/use-action.ts';
import { ConfirmDialog } from '#renderer/shared/components/confirm-dialog.tsx';
import { Section } from '#renderer/shared/components/section.tsx';

function headingsIn(mapping: Mapping): string[] {
  const { hotel_column, check_column, subject_column, id_column, detail_column, total_column, checks } =
    mapping;
  const passed = checks.map(({ passed_column }) => passed_column);
  const all = [hotel_column, check_column, subject_column, id_column, detail_column, ...passed, total_column];
  return [...new Set(all)].filter((heading) => heading !== undefined);
}

function ForgetDialog({ pid, onClose }: { pid: number; onClose: () => void }) {
  const { t } = useTranslation();
  const forget = useAction(() => send(updateOwnSource, { params: { pid }, body: { mapping: null } }), {
    success: t('savedMapping.forgotten'),
    failure: t('savedMapping.forgetFailed'),
    onSuccess: onClose,
  });
  return (
    <ConfirmDialog
      title={t('savedMapping.forget')}
      message={t('savedMapping.confirmForget')}
      confirmLabel={t('savedMapping.forget')}
      busy={forget.isPending}
      onConfirm={forget.mutate}
      onClose={onClose}
    />
  );
}

/** Whether the source knows how to read the tool's own export. */
export function MappingSection({ source: { pid, mapping } }: { source: OwnSource }) {
  const { t } = useTranslation();
  const [isForgetting, setForgetting] = useState(false);
  const forget = useCan()(updateOwnSource) && mapping && (
    <Button variant="default" size="xs" onClick={() => setForgetting(true)}>
      {t('savedMapping.forget')}
    </Button>
  );
  return (
    <Section title={t('savedMapping.title')} actions={forget}>
      <Text size="sm" style={{ overflowWrap: 'anywhere' }}>
        {mapping
          ? t('savedMapping.saved', { columns: headingsIn(mapping).join(', ') })
          : t('savedMapping.none')}
      </Text>
      {isForgetting && <ForgetDialog pid={pid} onClose={() => setForgetting(false)} />}
    </Section>
  );
}
