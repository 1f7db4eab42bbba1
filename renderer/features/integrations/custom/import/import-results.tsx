import { Button } from '@mantine/core';
import { IconFileImport } from '@tabler/icons-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { importOwnResults } from '#contract/calls/own-imports.ts';
import type { OwnSource } from '#contract/calls/own-sources.ts';
import { useCan } from '#renderer/shared/api/permissions.ts';
import { FileDrop } from '#renderer/shared/imports/file-drop.tsx';
import { ResultsDialog } from './results-dialog.tsx';

/** The button that imports a source's results. A file that is dropped anywhere on its page does the same. */
export function ImportResults({ source }: { source: OwnSource }) {
  const { t } = useTranslation();
  const can = useCan();
  const [opened, setOpened] = useState<{ dropped?: File }>();
  if (!can(importOwnResults)) return null;

  return (
    <>
      <Button leftSection={<IconFileImport size={16} aria-hidden />} onClick={() => setOpened({})}>
        {t('ownImport.open')}
      </Button>
      {opened ? (
        <ResultsDialog source={source} dropped={opened.dropped} onClose={() => setOpened(undefined)} />
      ) : (
        <FileDrop onDrop={(dropped) => setOpened({ dropped })} />
      )}
    </>
  );
}
