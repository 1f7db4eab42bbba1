import { LoadingOverlay } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useLocation } from 'react-router-dom';
import { Dialog } from './dialog.tsx';
import { Empty, Failed } from './states.tsx';

interface Props<Item> {
  title: string;
  /** Gives undefined when there is no such record. */
  load: () => Promise<Item | undefined>;
  onClose: () => void;
  children: (record: Item) => ReactNode;
}

/** Reads the record that an edit route names, once and afresh, so that its form never starts from old values. */
export function EditedRecord<Item>({ title, load, onClose, children }: Props<Item>) {
  const { t } = useTranslation();
  const { pathname, key } = useLocation();
  const { data, error, refetch } = useQuery({
    queryKey: ['edited', pathname, key],
    queryFn: async () => (await load()) ?? null,
    staleTime: Infinity,
    gcTime: 0,
  });

  if (data) return children(data);
  if (data === undefined && !error) {
    return <LoadingOverlay visible pos="fixed" overlayProps={{ color: '#000', backgroundOpacity: 0.45 }} />;
  }
  return (
    <Dialog title={title} onClose={onClose}>
      {error ? <Failed error={error} onRetry={refetch} /> : <Empty title={t('states.missing')} />}
    </Dialog>
  );
}
