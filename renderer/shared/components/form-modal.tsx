import { Alert, Button, Group, Stack } from '@mantine/core';
import { IconAlertTriangle } from '@tabler/icons-react';
import type { SyntheticEvent } from 'react';
import { useTranslation } from 'react-i18next';
import { EditConflict } from '../api/edits.ts';
import { wordError } from '../api/problem.ts';
import { BusyButton } from './busy-button.tsx';
import { ConflictAlert } from './conflict-alert.tsx';
import { Dialog, type DialogProps } from './dialog.tsx';

interface Props extends Pick<DialogProps, 'title' | 'size' | 'onClose' | 'children'> {
  onSubmit: () => void;
  /** The save. Its failure is shown in the form, which keeps what was typed: give it `failure: false`. */
  action: { isPending: boolean; error: Error | null };
  /** What failed, said before why. */
  failure?: string;
  canSubmit?: boolean;
  submitLabel?: string;
}

/** A long form's Save stays in view while the reason for its failure may not be. */
function scrollIntoView(alert: HTMLElement | null) {
  alert?.scrollIntoView({ block: 'nearest' });
}

/** A form in a dialog, open for as long as it is rendered. Give the first field `data-autofocus`. */
export function FormModal(props: Props) {
  const { onSubmit, action, failure, canSubmit = true, submitLabel, children, ...dialog } = props;
  const { t } = useTranslation();
  const submit = (event: SyntheticEvent) => {
    event.preventDefault();
    // React lets an event climb out of a portal, into any form that rendered this one.
    event.stopPropagation();
    if (canSubmit && !action.isPending) onSubmit();
  };

  return (
    <Dialog closeOnClickOutside={false} {...dialog}>
      <form noValidate onSubmit={submit}>
        <Stack gap="sm">
          {children}
          <ConflictAlert error={action.error} />
          {action.error && !(action.error instanceof EditConflict) && (
            <Alert
              ref={scrollIntoView}
              color="red"
              py="xs"
              icon={<IconAlertTriangle size={18} aria-hidden />}
              style={{ scrollMarginBottom: 80 }}
            >
              {failure && `${failure}. `}
              {wordError(action.error)}
            </Alert>
          )}
          {/* Stays in view while a long form scrolls. */}
          <Group
            justify="flex-end"
            gap="xs"
            pos="sticky"
            bottom={0}
            py="xs"
            mb="-xs"
            bg="var(--mantine-color-body)"
            style={{ zIndex: 2 }}
          >
            <Button variant="default" onClick={dialog.onClose}>
              {t('common.cancel')}
            </Button>
            <BusyButton type="submit" disabled={!canSubmit} loading={action.isPending}>
              {submitLabel ?? t('common.save')}
            </BusyButton>
          </Group>
        </Stack>
      </form>
    </Dialog>
  );
}
