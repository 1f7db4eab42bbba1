import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useBeforeUnload, useBlocker } from 'react-router-dom';
import { ConfirmDialog } from '#renderer/shared/components/confirm-dialog.tsx';
import { bridge } from '#renderer/shared/host/bridge.ts';

/** Asks before what was typed is lost, whether by leaving the page or by `close`. The caller renders `question`. */
export function useDiscardGuard(isEdited: boolean, onClose?: () => void) {
  const { t } = useTranslation();
  const [isClosing, setClosing] = useState(false);
  const leaving = useBlocker(isEdited);
  const isAsking = isClosing || leaving.state === 'blocked';
  useBeforeUnload((event) => {
    // The desktop would ask nothing, and merely refuse to quit.
    if (isEdited && !bridge.desktop) event.preventDefault();
  });

  function close() {
    // Escape reaches both dialogs.
    if (isAsking) return;
    if (isEdited) setClosing(true);
    else onClose?.();
  }
  function stay() {
    setClosing(false);
    leaving.reset?.();
  }
  function discard() {
    leaving.proceed?.();
    onClose?.();
  }

  const question = isAsking && (
    <ConfirmDialog
      title={t('ownSources.discard.title')}
      message={t('ownSources.discard.message')}
      confirmLabel={t('counters.discard')}
      closeLabel={t('ownSources.discard.stay')}
      onConfirm={discard}
      onClose={stay}
    />
  );
  return { close, question };
}
