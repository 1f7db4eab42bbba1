import { Button } from '@mantine/core';
import { IconFileImport } from '@tabler/icons-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { IncidentImport } from './incident-import.tsx';

export function ImportButton() {
  const { t } = useTranslation();
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button
        variant="default"
        leftSection={<IconFileImport size={16} aria-hidden />}
        onClick={() => setOpen(true)}
      >
        {t('threatSpikePages.import')}
      </Button>
      {isOpen && <IncidentImport onClose={() => setOpen(false)} />}
    </>
  );
}
