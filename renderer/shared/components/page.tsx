import { Group, Stack, Text, Title } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import { IconArrowLeft } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useLocation, useNavigate } from 'react-router-dom';
import { IconButton } from './icon-button.tsx';

/** Names the window or tab after the screen. `Page` does so itself. */
export function usePageTitle(title: string): void {
  const { t } = useTranslation();
  useDocumentTitle(`${title} · ${t('common.product')}`);
}

interface Props {
  title: string;
  description?: ReactNode;
  /**
   * Where the back button leads, and the navigation state that it carries. A screen that many others lead to prefers
   * the one that the user came from.
   */
  back?: { to: string; state?: unknown; prefersHistory?: true };
  actions?: ReactNode;
  children: ReactNode;
}

/** The frame of a screen inside the shell. A child with `flex={1}` takes the rest of the window's height. */
export function Page({ title, description, back, actions, children }: Props) {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const isFirstScreen = useLocation().key === 'default';
  usePageTitle(title);

  return (
    <Stack gap="md" flex="1 0 auto" miw={0}>
      <Group justify="space-between" gap="sm" mih={36}>
        <Group gap="sm" wrap="nowrap" flex="1 1 16rem" miw={0}>
          {back && (
            <IconButton
              label={t('common.back')}
              icon={IconArrowLeft}
              variant="default"
              size="lg"
              onClick={() =>
                void (back.prefersHistory && !isFirstScreen
                  ? navigate(-1)
                  : navigate(back.to, { state: back.state }))
              }
            />
          )}
          <div>
            <Title order={1} style={{ overflowWrap: 'anywhere' }}>
              {title}
            </Title>
            {description && (
              <Text component="div" size="sm" c="dimmed">
                {description}
              </Text>
            )}
          </div>
        </Group>
        {actions && <Group gap="xs">{actions}</Group>}
      </Group>
      {children}
    </Stack>
  );
}
