import { useIntersection } from '@mantine/hooks';
import { skipToken, useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { getThumbnail } from '#contract/calls/thumbnails.ts';
import logoUrl from '#resources/icons/icon.svg';
import { request } from '../api/client.ts';
import classes from './hotel.module.css';

const THUMBNAIL_PATH = /^\/properties\/\d+\/thumbnail(?:$|\?)/;

export const dataUrlOf = (picture: Blob): Promise<string> =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.addEventListener('load', () => resolve(reader.result as string));
    reader.addEventListener('error', () => reject(reader.error));
    reader.readAsDataURL(picture);
  });

async function loadPicture(path: string) {
  const bytes = await request(getThumbnail, path);
  return dataUrlOf(new Blob([new Uint8Array(bytes)]));
}

/** Our server gives a path that needs credentials. Of what a plain one may give, the page can show a data URL. */
function usePicture(thumbnail: string, isInView: boolean): string | undefined {
  const { data } = useQuery({
    queryKey: ['thumbnail', thumbnail],
    queryFn: THUMBNAIL_PATH.test(thumbnail) ? () => loadPicture(thumbnail) : skipToken,
    enabled: isInView,
    staleTime: Infinity,
  });
  return thumbnail.startsWith('data:image/') ? thumbnail : data;
}

/** A hotel's picture, or the logo. It is decoration: put the name beside it. */
export function HotelAvatar({ thumbnail, size = 28 }: { thumbnail?: string | null; size?: number }) {
  // So a page is painted before its pictures are asked for, and a long list asks only for those in view.
  const { ref, entry } = useIntersection<HTMLImageElement>();
  const loaded = usePicture(thumbnail ?? '', entry?.isIntersecting ?? false);
  const [broken, setBroken] = useState<string>();
  const picture = loaded === broken ? undefined : loaded;
  return (
    <img
      ref={ref}
      className={classes.avatar}
      src={picture ?? logoUrl}
      data-fallback={picture ? undefined : true}
      alt=""
      width={size}
      height={size}
      onError={() => picture && setBroken(picture)}
    />
  );
}
