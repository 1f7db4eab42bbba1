import { Button } from '@mantine/core';
import { IconKey } from '@tabler/icons-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { importOwnResults } from '#contract/calls/own-imports.ts';
import { useCan } from '../api/permissions.ts';
import { NewTokenDialog } from './new-token-dialog.tsx';
import type { PushSource } from './token-access.ts';

/** Makes a token that can only import into this source. Nothing for someone who may not import. */
export function PushTokenButton({ source }: { source: PushSource }) {
  const { t } = useTranslation();
  const can = useCan();
  const [isOpen, setOpen] = useState(false);
  if (!can(importOwnResults)) return null;
  return (
    <>
      <Button variant="default" leftSection={<IconKey size={16} aria-hidden />} onClick={() => setOpen(true)}>
        {t('account.tokens.newPush')}
      </Button>
      {isOpen && <NewTokenDialog source={source} onClose={() => setOpen(false)} />}
    </>
  );
}
