import { t } from 'i18next';
import {
  deleteThumbnail,
  LARGEST_THUMBNAIL_BYTES,
  setThumbnail,
  THUMBNAIL_TYPES,
} from '#contract/calls/thumbnails.ts';
import { send } from '#renderer/shared/api/client.ts';
import { dataUrlOf } from '#renderer/shared/hotels/hotel-avatar.tsx';

/** A new picture, or null to remove the stored one. */
export type PictureChange = { bytes: Uint8Array; preview: string } | null;

/** Rejects, with a message for the user, unless the file is a small picture that the browser can show. */
export async function readPicture(file: File): Promise<PictureChange> {
  const unreadable = t('properties.picture.unreadable', { name: file.name });
  if (!THUMBNAIL_TYPES.includes(file.type)) throw new Error(unreadable);
  if (file.size > LARGEST_THUMBNAIL_BYTES)
    throw new Error(t('properties.picture.tooLarge', { name: file.name }));
  try {
    (await createImageBitmap(file)).close();
    return { bytes: new Uint8Array(await file.arrayBuffer()), preview: await dataUrlOf(file) };
  } catch (cause) {
    throw new Error(unreadable, { cause });
  }
}

export async function savePicture(pid: number, change: PictureChange): Promise<void> {
  if (change) await send(setThumbnail, { params: { pid }, body: change.bytes });
  else await send(deleteThumbnail, { params: { pid } });
}
