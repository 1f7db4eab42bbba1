import { Overlay, Paper, Portal } from '@mantine/core';
import { useWindowEvent } from '@mantine/hooks';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';

const carriesFile = ({ dataTransfer }: DragEvent) => dataTransfer?.types.includes('Files');

/** For as long as it is rendered, the whole window takes a dropped file. */
export function FileDrop({ onDrop }: { onDrop: (file: File) => void }) {
  const { t } = useTranslation();
  const [isOver, setOver] = useState(false);

  useWindowEvent('dragover', (event) => {
    if (!carriesFile(event)) return;
    event.preventDefault();
    setOver(true);
  });
  // It has a related target while the pointer only passes from one element to another.
  useWindowEvent('dragleave', ({ relatedTarget }) => relatedTarget ?? setOver(false));
  useWindowEvent('drop', (event) => {
    setOver(false);
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    onDrop(file);
  });

  if (!isOver) return null;
  return (
    <Portal>
      <Overlay fixed center zIndex={1000} backgroundOpacity={0.45} style={{ pointerEvents: 'none' }}>
        <Paper p="xl" fw={600}>
          {t('imports.drop')}
        </Paper>
      </Overlay>
    </Portal>
  );
}
