import { deleteThumbnail, setThumbnail } from '#contract/calls/thumbnails.ts';
import { send } from '#renderer/shared/api/client.ts';
import { dataUrlOf } from '#renderer/shared/hotels/hotel-avatar.tsx';

/** A new picture, or null to remove the stored one. */
export type PictureChange = { bytes: Uint8Array; preview: string } | null;

/** Rejects when the browser cannot show the file, whatever its name promises. */
export async function readPicture(file: File): Promise<PictureChange> {
  (await createImageBitmap(file)).close();
  return { bytes: new Uint8Array(await file.arrayBuffer()), preview: await dataUrlOf(file) };
}

export async function savePicture(pid: number, change: PictureChange): Promise<void> {
  if (change) await send(setThumbnail, { params: { pid }, body: change.bytes });
  else await send(deleteThumbnail, { params: { pid } });
}
