import { Tooltip, UnstyledButton } from '@mantine/core';
import { useHotkeys, useOs } from '@mantine/hooks';
import { IconSearch } from '@tabler/icons-react';
import { lazy, Suspense, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { GLYPH } from './navigation.ts';
import classes from './shell.module.css';

const JumpDialog = lazy(async () => ({ default: (await import('./jump-dialog.tsx')).JumpDialog }));

const NO_FIELD_EXCEPTED: string[] = [];

/** The sidebar's way to any hotel or page, and its shortcut. The dialog is loaded when first asked for. */
export function Jump() {
  const { t } = useTranslation();
  const [openings, setOpenings] = useState(0);
  const open = () => setOpenings((count) => count + 1);
  const isMac = useOs() === 'macos';
  useHotkeys([['mod+K', open]], NO_FIELD_EXCEPTED);

  return (
    <>
      <Tooltip label={t('jump.withShortcut', { shortcut: isMac ? '⌘K' : 'Ctrl+K' })} position="right">
        <UnstyledButton
          className={classes.entry}
          aria-label={t('jump.title')}
          aria-keyshortcuts={isMac ? 'Meta+K' : 'Control+K'}
          onClick={open}
        >
          <IconSearch {...GLYPH} />
          {t('navigation.short.jump')}
        </UnstyledButton>
      </Tooltip>
      <Suspense>{openings > 0 && <JumpDialog openings={openings} />}</Suspense>
    </>
  );
}
