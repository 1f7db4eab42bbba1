import { Button } from '@mantine/core';
import { IconFileImport } from '@tabler/icons-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { importProperties, importUsers } from '#contract/calls/list-imports.ts';
import { send } from '../api/client.ts';
import { useFeature } from '../api/meta.ts';
import { ImportDialog } from './import-dialog.tsx';

interface Props {
  call: typeof importProperties | typeof importUsers;
  title: string;
  /** What the file should hold. */
  hint: string;
}

/** Adds many records to a list at once, where the server can. */
export function ImportButton({ call, title, hint }: Props) {
  const { t } = useTranslation();
  const [isOpen, setOpen] = useState(false);
  if (!useFeature('list-imports')) return null;

  return (
    <>
      <Button
        variant="default"
        leftSection={<IconFileImport size={16} aria-hidden />}
        onClick={() => setOpen(true)}
      >
        {t('listImports.open')}
      </Button>
      {isOpen && (
        <ImportDialog
          title={title}
          hint={hint}
          upload={(body, query) => send(call, { body, query })}
          onClose={() => setOpen(false)}
        />
      )}
    </>
  );
}
