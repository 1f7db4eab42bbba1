import { encode } from 'fast-png';

/** A black PNG. */
export const png = (width: number, height: number) =>
  Buffer.from(encode({ width, height, channels: 1, data: new Uint8Array(width * height) }));
