import { Button, FileButton, Group, Input } from '@mantine/core';
import { useRef } from 'react';
import { useTranslation } from 'react-i18next';
import { THUMBNAIL_TYPES } from '#contract/calls/thumbnails.ts';
import { HotelAvatar } from '#renderer/shared/hotels/hotel-avatar.tsx';
import type { PictureChoice } from './use-picture-choice.ts';

export function PictureField({ choice }: { choice: PictureChoice }) {
  const { t } = useTranslation();
  const forgetFile = useRef<() => void>(null);

  function choose(file: File | null) {
    if (!file) return;
    // Otherwise choosing the same file again would raise no event.
    forgetFile.current?.();
    choice.choose(file);
  }

  return (
    <Input.Wrapper
      label={t('properties.picture.label')}
      labelElement="div"
      description={t('properties.picture.hint')}
      error={choice.error}
      errorProps={{ role: 'alert', mt: 6 }}
    >
      <Group gap="xs" mt={6}>
        <HotelAvatar thumbnail={choice.preview} size={44} />
        <FileButton
          accept={THUMBNAIL_TYPES.join()}
          inputProps={{ 'aria-label': t('properties.picture.label') }}
          resetRef={forgetFile}
          onChange={choose}
        >
          {(button) => (
            <Button variant="default" size="xs" {...button}>
              {t('properties.picture.choose')}
            </Button>
          )}
        </FileButton>
        {choice.preview && (
          <Button variant="subtle" color="gray" size="xs" onClick={choice.remove}>
            {t('properties.picture.remove')}
          </Button>
        )}
      </Group>
    </Input.Wrapper>
  );
}
