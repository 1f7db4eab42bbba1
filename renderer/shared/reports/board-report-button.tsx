import { Button } from '@mantine/core';
import { IconPresentation } from '@tabler/icons-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useFeature } from '../api/meta.ts';
import { BoardReportDialog, type BoardReportScope } from './board-report-dialog.tsx';

/** Asks for a period, and saves its board report. Nothing on a server that has none. */
export function BoardReportButton(scope: BoardReportScope) {
  const { t } = useTranslation();
  const [isOpen, setOpen] = useState(false);
  if (!useFeature('board-report')) return null;
  return (
    <>
      <Button
        variant="default"
        leftSection={<IconPresentation size={16} aria-hidden />}
        onClick={() => setOpen(true)}
      >
        {t('boardDialog.title')}
      </Button>
      {isOpen && <BoardReportDialog {...scope} onClose={() => setOpen(false)} />}
    </>
  );
}
