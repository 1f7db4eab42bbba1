import { existsSync } from 'node:fs';
import path from 'node:path';
import { unusedFilenameSync } from 'unused-filename';

/** In characters, which leaves a name in any script under the usual limit of 255 bytes. */
const LONGEST_STEM = 60;
const RESERVED_ON_WINDOWS = /^(?:con|prn|aux|nul|com\d|lpt\d)$/i;

/** A name that every system accepts, and that cannot lead out of its folder. */
export function safeFileName(wanted: string): string {
  const cleaned = wanted.replace(/[\p{C}<>:"/\\|?*]/gu, '-').replace(/^[\s.-]+|[\s.]+$/g, '');
  const extension = /\.[a-z\d]{1,8}$/i.exec(cleaned)?.[0] ?? '';
  const characters = Array.from(cleaned.slice(0, cleaned.length - extension.length));
  const stem = characters.slice(0, LONGEST_STEM).join('') || 'file';
  return (RESERVED_ON_WINDOWS.test(stem) ? `${stem}-file` : stem) + extension;
}

/** `name` in `folder`, numbered from 2 if it is taken. */
export function freePath(folder: string, name: string): string {
  const file = path.join(folder, name);
  const { name: stem, ext } = path.parse(name);
  return existsSync(file) ? unusedFilenameSync(path.join(folder, `${stem} (2)${ext}`)) : file;
}
