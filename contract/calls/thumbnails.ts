import { z } from 'zod';
import { defineCall } from '../call.ts';
import { nothing, pidParams } from '../fields.ts';

export const THUMBNAIL_TYPES = ['image/png', 'image/jpeg', 'image/webp'];
export const LARGEST_THUMBNAIL_BYTES = 1024 * 1024;

export const getThumbnail = defineCall({
  method: 'GET',
  path: '/properties/:pid/thumbnail',
  summary: "A hotel's picture. Like its name, it is open to anyone signed in while the hotel is visible",
  permission: 'scores.read',
  scope: 'shared',
  params: pidParams,
  answer: 'file',
});

export const setThumbnail = defineCall({
  method: 'PUT',
  path: '/properties/:pid/thumbnail',
  summary: "Set a hotel's picture: PNG, JPEG or WebP, up to 1 MiB",
  permission: 'hotels.edit',
  scope: 'hotel',
  params: pidParams,
  body: 'file',
  answer: z.object({ thumbnail: z.string() }),
});

export const deleteThumbnail = defineCall({
  method: 'DELETE',
  path: '/properties/:pid/thumbnail',
  summary: "Remove a hotel's picture",
  permission: 'hotels.edit',
  scope: 'hotel',
  params: pidParams,
  answer: nothing,
});
