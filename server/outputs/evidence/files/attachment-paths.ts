const LONGEST_PART = 40;

/**
 * Only ASCII letters, digits, `_` and `-`. macOS respells accents, Windows has its own code page, and `sha256sum`
 * escapes backslashes and line breaks.
 */
const plain = (text: string) =>
  text
    .normalize('NFKD')
    .replaceAll(/\p{M}/gu, '')
    .replaceAll(/\W+/g, '-')
    .slice(0, LONGEST_PART)
    .replaceAll(/^-|-$/g, '');

interface Attachment {
  /** Of the file itself. It comes first, so no two names differ only in case, and none is a device's on Windows. */
  id: number;
  hotelCode: string;
  /** As it was sent. */
  name: string;
  /** Of what its content was found to be, whatever its name claimed. */
  extension: string;
}

/** Such as `attestations/41-PAR-front-desk.jpg`. */
export function attachmentPath({ id, hotelCode, name, extension }: Attachment): string {
  const stem = name.replace(/\.\w{1,5}$/, '');
  return `attestations/${[id, plain(hotelCode), plain(stem)].filter(Boolean).join('-')}.${extension}`;
}
