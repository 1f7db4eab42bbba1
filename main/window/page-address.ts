import path from 'node:path';

export const APP_SCHEME = 'app';

const devServer = import.meta.env.MODE === 'development' ? process.env.VITE_DEV_SERVER_URL : undefined;
export const HOME_PAGE = devServer ?? `${APP_SCHEME}://hotel-posture/`;

/** Compares parts, since `URL.origin` is "null" for every address with a private scheme. */
export function isOwnPage(address: string): boolean {
  const [url, home] = [URL.parse(address), new URL(HOME_PAGE)];
  return url?.protocol === home.protocol && url.host === home.host;
}

/** Maps an address to a file below `root`: an asset, or the index page for any route. Null if it leads outside. */
export function fileFor(address: string, root: string): string | null {
  if (!isOwnPage(address)) return null;
  try {
    const segments = decodeURIComponent(new URL(address).pathname).split('/');
    if (segments.some((segment) => segment === '..' || /[\\:\0]/.test(segment))) return null;
    const file = path.join(root, ...segments);
    return path.extname(segments.at(-1) ?? '') ? file : path.join(root, 'index.html');
  } catch {
    return null;
  }
}
