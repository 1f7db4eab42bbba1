import type { ComponentProps } from 'react';
import { FormModal } from '#renderer/shared/components/form-modal.tsx';
import { useDiscardGuard } from './use-discard-guard.tsx';

/** A form in a dialog that asks before what was typed is lost. */
export function GuardedForm({
  isEdited,
  onClose,
  ...form
}: ComponentProps<typeof FormModal> & { isEdited: boolean }) {
  const { close, question } = useDiscardGuard(isEdited, onClose);
  return (
    <>
      <FormModal {...form} onClose={close} />
      {question}
    </>
  );
}
