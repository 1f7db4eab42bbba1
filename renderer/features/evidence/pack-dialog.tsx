import { Alert, Button, Group, Loader, Stack, Text, VisuallyHidden } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import { wordProblem } from '#renderer/shared/api/problem.ts';
import { Dialog } from '#renderer/shared/components/dialog.tsx';
import { formatDate } from '#renderer/shared/format.ts';
import type { PackState } from './pack-download.ts';

interface Props {
  from: string;
  to: string;
  state: Extract<PackState, { status: 'arriving' | 'failed' }>;
  onRetry: () => void;
  onClose: () => void;
}

/** A pack is made as it is sent, so its size is not known, and a share of it would be a guess. */
function Arrived({ bytes }: { bytes: number }) {
  const { t, i18n } = useTranslation();
  const [unit, amount, digits] =
    bytes < 1e6 ? ['kilobyte', Math.ceil(bytes / 1e3), 0] : ['megabyte', bytes / 1e6, 1];
  const size = amount.toLocaleString(i18n.language, {
    style: 'unit',
    unit,
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
  });
  const words = bytes === 0 ? t('pack.waiting') : t('pack.received', { size });
  return (
    <Group gap="sm" wrap="nowrap">
      <VisuallyHidden component="progress" aria-label={t('pack.progress')} aria-valuetext={words} />
      <Loader size="sm" aria-hidden />
      <Text size="sm" fw={500} className="figures">
        {words}
      </Text>
    </Group>
  );
}

/** Closing it cancels the download, so a stray click beside it does not. */
export function PackDialog({ from, to, state, onRetry, onClose }: Props) {
  const { t } = useTranslation();
  const title = t('pack.title', { from: formatDate(from), to: formatDate(to) });
  return (
    <Dialog title={title} onClose={onClose} closeOnClickOutside={false}>
      <Stack gap="sm">
        {state.status === 'failed' ? (
          <Alert color="red" title={t('pack.notSaved')}>
            {wordProblem(state.problem)}
          </Alert>
        ) : (
          <>
            <Text size="sm">{t('pack.howItGoes')}</Text>
            <Arrived bytes={state.bytes} />
          </>
        )}
        <Group justify="flex-end" gap="xs" mt="xs">
          <Button variant="default" onClick={onClose} data-autofocus>
            {state.status === 'failed' ? t('pack.close') : t('common.cancel')}
          </Button>
          {state.status === 'failed' && <Button onClick={onRetry}>{t('common.retry')}</Button>}
        </Group>
      </Stack>
    </Dialog>
  );
}
