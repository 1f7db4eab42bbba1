import { Modal, type ModalProps } from '@mantine/core';
import { useEffect } from 'react';
import { useTranslation } from 'react-i18next';

export type DialogProps = Omit<ModalProps, 'opened' | 'title'> & { title: string };

/** A modal that is open for as long as it is rendered, so that each opening starts afresh. */
export function Dialog({ title, children, onClose, size = 'md', ...modal }: DialogProps) {
  const { t } = useTranslation();
  // Mantine returns the focus only when a modal that stays mounted is closed.
  useEffect(() => {
    const opener = document.activeElement;
    return () => {
      // The opener can be gone, such as the button of a row that was deleted.
      const target = opener?.isConnected ? opener : document.querySelector('main');
      if (target instanceof HTMLElement) target.focus({ preventScroll: true });
    };
  }, []);

  return (
    <Modal.Root
      opened
      centered
      radius="lg"
      padding="lg"
      size={size}
      onClose={onClose}
      returnFocus={false}
      {...modal}
    >
      <Modal.Overlay backgroundOpacity={0.45} />
      <Modal.Content>
        <Modal.Header role="none">
          <Modal.Title>{title}</Modal.Title>
          <Modal.CloseButton aria-label={t('common.close')} />
        </Modal.Header>
        <Modal.Body>{children}</Modal.Body>
      </Modal.Content>
    </Modal.Root>
  );
}
