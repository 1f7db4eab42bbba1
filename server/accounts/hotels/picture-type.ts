import { imageSize } from 'image-size';
import { filetypemime } from 'magic-bytes.js';
import { THUMBNAIL_TYPES } from '#contract/calls/thumbnails.ts';
import { Refusal } from '#server/platform/problems/failure.ts';

/** A small file can unpack to a picture that exhausts the memory of whoever shows it. */
const LONGEST_SIDE_PIXELS = 4096;

function longestSide(bytes: Buffer) {
  try {
    const { width, height } = imageSize(bytes);
    return Math.max(width, height);
  } catch {
    return 0;
  }
}

/** The media type of a thumbnail, from its content and never from what the sender says. */
export function pictureType(bytes: Buffer): string {
  const type = filetypemime(bytes).find((type) => THUMBNAIL_TYPES.includes(type));
  const side = type ? longestSide(bytes) : 0;
  if (!type || side === 0) throw new Refusal(400, 'not_a_picture');
  if (side > LONGEST_SIDE_PIXELS) throw new Refusal(400, 'picture_too_wide', { pixels: LONGEST_SIDE_PIXELS });
  return type;
}
