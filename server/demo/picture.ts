import { deflateSync, gzipSync } from 'node:zlib';
import { diceFor } from './dice.ts';
import type { DemoHotel } from './hotels.ts';

const CELLS = 16;
const CELL_PIXELS = 8;
const SIDE = CELLS * CELL_PIXELS;
const PNG_SIGNATURE = Buffer.from('89504e470d0a1a0a', 'hex');
/** 8 bits a pixel, each an index into the palette. */
const PALETTE_FORMAT = [8, 3, 0, 0, 0];
const NO_FILTER = 0;

function uint32(value: number) {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}

/** A gzip stream ends with the CRC-32 of its content, then its length. */
const crc32 = (bytes: Buffer) => gzipSync(bytes).subarray(-8).readUInt32LE();

function chunk(type: string, data: Buffer) {
  const content = Buffer.concat([Buffer.from(type), data]);
  return Buffer.concat([uint32(data.length), content, uint32(crc32(content))]);
}

/** Two wings side by side, taller for a larger hotel, with a window in every other cell. */
function facadeOf({ code, computers }: DemoHotel) {
  const dice = diceFor(code, 'facade');
  const floors = Math.min(4, 2 + Math.floor(computers / 45));
  const lowFloors = 1 + Math.floor(dice(0) * (floors - 1));
  const hasTowerLeft = dice(1) < 0.5;
  return (column: number, row: number) => {
    const across = (hasTowerLeft ? column : CELLS - 1 - column) - 3;
    const up = CELLS - 4 - row;
    const isInside = across >= 0 && across < 10 && up >= 0 && up <= 2 * (across < 5 ? floors : lowFloors);
    const isWindow = up % 2 === 1 && [1, 3, 6, 8].includes(across);
    return isInside && !isWindow;
  };
}

/** A white building on the hotel's colour, as a PNG. */
export function pictureOf(hotel: DemoHotel): Buffer {
  const isWall = facadeOf(hotel);
  const cells = Array.from({ length: SIDE }, (_, pixel) => Math.floor(pixel / CELL_PIXELS));
  const rows = cells.map((row) =>
    Buffer.from([NO_FILTER, ...cells.map((column) => Number(isWall(column, row)))]),
  );
  return Buffer.concat([
    PNG_SIGNATURE,
    chunk('IHDR', Buffer.concat([uint32(SIDE), uint32(SIDE), Buffer.from(PALETTE_FORMAT)])),
    chunk('PLTE', Buffer.from(`${hotel.color.slice(1)}ffffff`, 'hex')),
    chunk('IDAT', deflateSync(Buffer.concat(rows))),
    chunk('IEND', Buffer.alloc(0)),
  ]);
}
