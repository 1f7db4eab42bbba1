import { Anchor, Loader, Text } from '@mantine/core';
import { IconDownload } from '@tabler/icons-react';
import { useMutation } from '@tanstack/react-query';
import { useTranslation } from 'react-i18next';
import { type AttestationFile, downloadAttestationFile } from '#contract/calls/attestations.ts';
import { send } from '#renderer/shared/api/client.ts';
import { wordError } from '#renderer/shared/api/problem.ts';
import { wordSize } from '#renderer/shared/attestations/words.ts';
import { bridge } from '#renderer/shared/host/bridge.ts';
import { announceSaved } from '#renderer/shared/host/save-file.ts';
import { toast } from '#renderer/shared/toast.tsx';
import classes from './lists.module.css';

function FileItem({ pid, name, media_type, size, sha256 }: AttestationFile) {
  const { t } = useTranslation();
  // Not `useAction`, which would reload the whole queue for each file that is read.
  const download = useMutation({
    mutationFn: async () => bridge.saveFile(name, await send(downloadAttestationFile, { params: { pid } })),
    onSuccess: (file) => announceSaved(file, { canOpen: media_type === 'application/pdf' }),
    onError: (error) => toast.error(wordError(error), { title: t('host.notSaved') }),
  });
  return (
    <li>
      <Anchor
        component="button"
        size="sm"
        ta="start"
        aria-label={t('attestations.files.download', { name })}
        onClick={() => download.isPending || download.mutate()}
      >
        {download.isPending ? <Loader size={13} /> : <IconDownload size={13} aria-hidden />} {name}
      </Anchor>{' '}
      <Text span size="xs" c="dimmed" style={{ whiteSpace: 'nowrap' }}>
        {wordSize(size)}
      </Text>
      <span className={classes.hash}>
        SHA-256 <code>{sha256}</code>
      </span>
    </li>
  );
}

export function FileList({ files }: { files: AttestationFile[] }) {
  const { t } = useTranslation();
  if (files.length === 0) {
    return (
      <Text size="sm" c="dimmed">
        {t('attestations.files.none')}
      </Text>
    );
  }
  return (
    <ul className={classes.files}>
      {files.map((file) => (
        <FileItem key={file.pid} {...file} />
      ))}
    </ul>
  );
}
