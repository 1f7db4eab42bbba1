import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { gunzipSync } from 'node:zlib';

const FIXTURES = path.join(import.meta.dirname, '../fixtures');

/** What each release left behind. A new folder is tested without being named anywhere. */
export const RELEASES = readdirSync(FIXTURES)
  .filter((name) => name.startsWith('release-'))
  .map((name) => {
    const pathOf = (file: string) => path.join(FIXTURES, name, file);
    function read(file: string) {
      const bytes = readFileSync(pathOf(file));
      return String(file.endsWith('.gz') ? gunzipSync(bytes) : bytes);
    }
    return { name, pathOf, read };
  });

/** Who got which mail, in an order that does not depend on when it was sent. */
export const outlineOf = (mails): string[] =>
  mails
    .map(({ recipients, subject, attachments }) =>
      [...recipients, subject, ...attachments.map(({ filename }) => filename)].join(' | '),
    )
    .toSorted();
