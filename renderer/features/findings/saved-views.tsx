import { Button, Divider, Group, NavLink, Popover, ScrollArea, Text } from '@mantine/core';
import { IconBookmark, IconChevronDown, IconPlus, IconTrash } from '@tabler/icons-react';
import { useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router-dom';
import { deleteSavedView, listSavedViews, saveView, type SavedView } from '#contract/calls/finding-views.ts';
import { send } from '#renderer/shared/api/client.ts';
import { useAction } from '#renderer/shared/api/use-action.ts';
import { useCall } from '#renderer/shared/api/use-call.ts';
import { IconButton } from '#renderer/shared/components/icon-button.tsx';
import { Loaded } from '#renderer/shared/components/states.tsx';
import { toast } from '#renderer/shared/toast.tsx';
import { SaveViewDialog } from './save-view-dialog.tsx';

/** At once, with Undo. */
function useDeleteView() {
  const { t } = useTranslation();
  const restore = useAction(({ name, query }: SavedView) => send(saveView, { body: { name, query } }));
  return useAction(({ pid }: SavedView) => send(deleteSavedView, { params: { pid } }), {
    onSuccess: (_, view) =>
      toast.success(t('findings.views.deleted', { name: view.name }), {
        action: { label: t('common.undo'), run: () => restore.mutate(view) },
      }),
  });
}

/** `query` is what the screen shows now. */
export function SavedViews({ query }: { query: string }) {
  const { t } = useTranslation();
  const [shown, show] = useState<'list' | 'dialog'>();
  const list = useCall(listSavedViews);
  const remove = useDeleteView();
  const opener = useRef<HTMLButtonElement>(null);

  function leaveList(next?: 'dialog') {
    opener.current?.focus();
    show(next);
  }

  const row = (view: SavedView) => (
    <Group key={view.pid} gap={2} wrap="nowrap">
      <NavLink
        component={Link}
        to={{ search: view.query }}
        label={view.name}
        active={view.query === query}
        py={6}
        style={{ borderRadius: 'var(--mantine-radius-md)', overflowWrap: 'anywhere' }}
        onClick={() => leaveList()}
      />
      <IconButton
        label={t('findings.views.delete', { name: view.name })}
        icon={IconTrash}
        loading={remove.isPending && remove.variables.pid === view.pid}
        onClick={() => {
          leaveList();
          remove.mutate(view);
        }}
      />
    </Group>
  );

  return (
    <>
      <Popover
        opened={shown === 'list'}
        onDismiss={() => leaveList()}
        position="bottom-end"
        width={300}
        shadow="md"
        trapFocus
      >
        <Popover.Target>
          <Button
            ref={opener}
            variant="default"
            px="sm"
            leftSection={<IconBookmark size={16} aria-hidden />}
            rightSection={<IconChevronDown size={14} aria-hidden />}
            onClick={() => show(shown ? undefined : 'list')}
          >
            {t('findings.views.title')}
          </Button>
        </Popover.Target>
        <Popover.Dropdown p={6}>
          <ScrollArea.Autosize mah={360}>
            <Loaded query={list}>
              {({ views }) =>
                views.length > 0 ? (
                  views.map(row)
                ) : (
                  <Text size="sm" c="dimmed" p="xs">
                    {t('findings.views.none')}
                  </Text>
                )
              }
            </Loaded>
          </ScrollArea.Autosize>
          <Divider my={6} />
          <Button
            fullWidth
            variant="subtle"
            justify="flex-start"
            px="sm"
            leftSection={<IconPlus size={16} aria-hidden />}
            onClick={() => leaveList('dialog')}
          >
            {t('findings.views.saveTitle')}
          </Button>
        </Popover.Dropdown>
      </Popover>
      {shown === 'dialog' && (
        <SaveViewDialog query={query} views={list.data?.views ?? []} onClose={() => show(undefined)} />
      )}
    </>
  );
}
