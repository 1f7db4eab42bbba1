import { Avatar, Button, Progress, Text } from '@mantine/core';
import { IconFileText, IconX } from '@tabler/icons-react';
import { useTranslation } from 'react-i18next';
import { ApiError, wordError } from '../api/problem.ts';
import { IconButton } from '../components/icon-button.tsx';
import classes from './attestations.module.css';
import type { Upload, Uploads } from './use-uploads.ts';
import { wordSize } from './words.ts';

/** A phone's photos all have names like `image.jpg`, so only the picture tells them apart. */
const Thumbnail = ({ upload: { preview } }: { upload: Upload }) => (
  <Avatar
    src={preview}
    alt=""
    radius="sm"
    size={44}
    imageProps={{ onLoad: () => URL.revokeObjectURL(preview ?? '') }}
    aria-hidden
  >
    <IconFileText size={20} />
  </Avatar>
);

function Outcome({ upload: { file, sent, stored, error } }: { upload: Upload }) {
  const { t } = useTranslation();
  if (error) {
    return (
      <Text role="alert" size="sm" c="red">
        {wordError(error)}
      </Text>
    );
  }
  if (stored) {
    return (
      <Text component="output" size="xs" c="dimmed">
        {t('attestations.files.uploaded', { size: wordSize(stored.size) })}
      </Text>
    );
  }
  const label = t('attestations.files.uploading', { name: file.name });
  return <Progress aria-label={label} mt={6} value={100 * sent} animated />;
}

/** A file that was refused for what it is would be refused again. */
const mayPass = (error: unknown) => error instanceof ApiError && ![400, 413, 415].includes(error.status ?? 0);

export function UploadRow({ upload, uploads }: { upload: Upload; uploads: Uploads }) {
  const { t } = useTranslation();
  const { file, error } = upload;
  return (
    <li data-row>
      <Thumbnail upload={upload} />
      <div className={classes.words} style={{ flex: 1 }}>
        <Text size="sm" fw={500} lineClamp={2}>
          {file.name}
        </Text>
        <Outcome upload={upload} />
      </div>
      {mayPass(error) && (
        <Button variant="default" size="xs" flex="none" onClick={() => uploads.retry(upload)}>
          {t('common.retry')}
        </Button>
      )}
      <IconButton
        label={t('attestations.files.remove', { name: file.name })}
        icon={IconX}
        size="lg"
        onClick={() => uploads.remove(upload)}
      />
    </li>
  );
}
