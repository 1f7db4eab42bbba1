import { Button, Group, Text } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import { BusyButton } from './busy-button.tsx';
import { Dialog } from './dialog.tsx';

interface Props {
  title: string;
  message: string;
  /** "Delete" unless given. */
  confirmLabel?: string;
  busy?: boolean;
  onConfirm: () => void;
  onClose: () => void;
}

/** Asks before something that cannot be undone. It is open for as long as it is rendered. */
export function ConfirmDialog({ title, message, confirmLabel, busy, onConfirm, onClose }: Props) {
  const { t } = useTranslation();
  return (
    <Dialog title={title} onClose={onClose}>
      <Text style={{ overflowWrap: 'anywhere' }}>{message}</Text>
      <Group justify="flex-end" gap="xs" mt="lg">
        <Button variant="default" onClick={onClose} data-autofocus>
          {t('common.cancel')}
        </Button>
        <BusyButton color="red" loading={busy} onClick={() => onConfirm()}>
          {confirmLabel ?? t('common.delete')}
        </BusyButton>
      </Group>
    </Dialog>
  );
}
