import { useEffect, useState } from 'react';
import { createPortal } from 'react-dom';
import { useTranslation } from 'react-i18next';
import { focusOnMount } from '#renderer/shared/host/entry/focus-on-mount.ts';
import { SignIn } from '../sign-in.tsx';
import classes from './lock.module.css';

/** The sign-in screen, over a page that stays mounted with whatever was typed in it. */
export function Cover({ email }: { email: string }) {
  const { t } = useTranslation();
  const [left] = useState(() => ({ title: document.title, focused: document.activeElement }));
  useEffect(
    () => () => {
      document.title = left.title;
      if (left.focused instanceof HTMLElement) left.focused.focus({ preventScroll: true });
    },
    [left],
  );

  return createPortal(
    <div ref={focusOnMount} tabIndex={-1} className={classes.cover}>
      <SignIn title={t('lock.title')} description={t('lock.description', { email })} lockedFor={email} />
    </div>,
    document.body,
  );
}
