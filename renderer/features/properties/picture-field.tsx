import { Button, FileButton, Group, Input } from '@mantine/core';
import { useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { LARGEST_THUMBNAIL_BYTES, THUMBNAIL_TYPES } from '#contract/calls/thumbnails.ts';
import { HotelAvatar } from '#renderer/shared/hotels/hotel-avatar.tsx';
import { type PictureChange, readPicture } from './picture.ts';

interface Props {
  stored: string | null;
  /** Undefined while the stored picture is kept. */
  change: PictureChange | undefined;
  onChange: (change: PictureChange | undefined) => void;
}

export function PictureField({ stored, change, onChange }: Props) {
  const { t } = useTranslation();
  const [error, setError] = useState<string>();
  const forgetFile = useRef<() => void>(null);
  const shown = change === undefined ? stored : change?.preview;

  function accept(change: PictureChange | undefined) {
    setError(undefined);
    onChange(change);
  }

  function choose(file: File | null) {
    if (!file) return;
    // Otherwise choosing the same file again would raise no event.
    forgetFile.current?.();
    const refuse = () => setError(t('properties.picture.unreadable', { name: file.name }));
    if (!THUMBNAIL_TYPES.includes(file.type)) refuse();
    else if (file.size > LARGEST_THUMBNAIL_BYTES)
      setError(t('properties.picture.tooLarge', { name: file.name }));
    else readPicture(file).then(accept, refuse);
  }

  return (
    <Input.Wrapper
      label={t('properties.picture.label')}
      labelElement="div"
      description={t('properties.picture.hint')}
      error={error}
      errorProps={{ role: 'alert', mt: 6 }}
    >
      <Group gap="xs" mt={6}>
        <HotelAvatar thumbnail={shown} size={44} />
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
        {shown && (
          <Button variant="subtle" color="gray" size="xs" onClick={() => accept(stored ? null : undefined)}>
            {t('properties.picture.remove')}
          </Button>
        )}
      </Group>
    </Input.Wrapper>
  );
}
