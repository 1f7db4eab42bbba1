import { Button, FileButton, Group, Input } from '@mantine/core';
import { useMediaQuery } from '@mantine/hooks';
import { IconCamera, IconPaperclip } from '@tabler/icons-react';
import { useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { FILE_TYPES, LARGEST_FILE_BYTES, MOST_FILES } from '#contract/calls/attestations.ts';
import { FocusKeeper } from '../components/focus-keeper.tsx';
import classes from './attestations.module.css';
import { UploadRow } from './upload-row.tsx';
import type { Uploads } from './use-uploads.ts';
import { wordSize } from './words.ts';

/** Windows knows no media type for HEIC. */
const ACCEPTED = [...FILE_TYPES, '.heic'].join();

function Chooser({ usesCamera, onChoose }: { usesCamera?: true; onChoose: (files: File[]) => void }) {
  const { t } = useTranslation();
  const forget = useRef<() => void>(null);
  const label = usesCamera ? t('attestations.files.takePhoto') : t('attestations.files.choose');
  const Glyph = usesCamera ? IconCamera : IconPaperclip;

  function choose(files: File[]) {
    onChoose(files);
    // Otherwise choosing the same file again would raise no event.
    forget.current?.();
  }

  return (
    <FileButton
      multiple
      accept={usesCamera ? 'image/*' : ACCEPTED}
      capture={usesCamera && 'environment'}
      inputProps={{ 'aria-label': label }}
      resetRef={forget}
      onChange={choose}
    >
      {(button) => (
        <Button variant="default" flex="1 1 auto" leftSection={<Glyph size={17} aria-hidden />} {...button}>
          {label}
        </Button>
      )}
    </FileButton>
  );
}

export function FilesField({ uploads, isRequired }: { uploads: Uploads; isRequired: boolean }) {
  const { t } = useTranslation();
  const hasCamera = useMediaQuery('(pointer: coarse)');
  const [leftOut, setLeftOut] = useState<File[]>([]);
  const room = MOST_FILES - uploads.all.length;

  function add(files: File[]) {
    uploads.add(files.slice(0, room));
    setLeftOut(files.slice(room));
  }

  const names = leftOut.map(({ name }) => name).join(', ');
  return (
    <Input.Wrapper
      label={t('attestations.files.label')}
      labelElement="div"
      required={isRequired}
      description={t('attestations.files.hint', { most: MOST_FILES, largest: wordSize(LARGEST_FILE_BYTES) })}
      error={names && room === 0 && t('attestations.files.tooMany', { most: MOST_FILES, names })}
      errorProps={{ role: 'alert', mt: 6, className: classes.words }}
    >
      <FocusKeeper>
        <Group gap="xs" my="xs">
          {hasCamera && <Chooser usesCamera onChoose={add} />}
          <Chooser onChoose={add} />
        </Group>
        <ul className={classes.files}>
          {uploads.all.map((upload) => (
            <UploadRow key={upload.id} upload={upload} uploads={uploads} />
          ))}
        </ul>
      </FocusKeeper>
    </Input.Wrapper>
  );
}
