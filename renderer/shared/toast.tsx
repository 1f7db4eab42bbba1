import { Button, Group, Text } from '@mantine/core';
import { randomId } from '@mantine/hooks';
import { notifications } from '@mantine/notifications';
import { IconAlertTriangle, IconCheck, IconInfoCircle } from '@tabler/icons-react';
import { t } from 'i18next';

export const TOAST_LIFE_MS = 7000;
export const TOAST_EXIT_MS = 200;

const KINDS = {
  success: { color: 'green', Icon: IconCheck, role: 'status' },
  error: { color: 'red', Icon: IconAlertTriangle, role: 'alert' },
  info: { color: 'accent', Icon: IconInfoCircle, role: 'status' },
};

interface ToastAction {
  label: string;
  run: () => void;
}

interface Options {
  title?: string;
  /** A toast is not shown while another with its id is. */
  id?: string;
  action?: ToastAction | ToastAction[];
}

const showAs =
  ({ color, Icon, role }: (typeof KINDS)[keyof typeof KINDS]) =>
  (message: string, { title, action = [], id = randomId() }: Options = {}): void => {
    const close = () => notifications.hide(id);
    const act = (run: () => void) => {
      close();
      run();
    };
    notifications.show({
      id,
      color,
      role,
      icon: <Icon size={16} aria-hidden />,
      withBorder: true,
      withCloseButton: false,
      message: (
        <Group gap={4} wrap="nowrap">
          <Text size="sm" c="var(--mantine-color-text)" flex={1} style={{ overflowWrap: 'anywhere' }}>
            {title && <strong style={{ display: 'block' }}>{title}</strong>}
            <span>{message}</span>
          </Text>
          {[action].flat().map(({ label, run }) => (
            <Button key={label} size="compact-sm" variant="light" flex="none" onClick={() => act(run)}>
              {label}
            </Button>
          ))}
          <Button size="compact-xs" variant="subtle" color="gray" onClick={close}>
            {t('common.closeToast')}
          </Button>
        </Group>
      ),
    });
  };

export const toast = { success: showAs(KINDS.success), error: showAs(KINDS.error), info: showAs(KINDS.info) };
