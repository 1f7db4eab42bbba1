import { encode } from 'fast-png';
import { diceFor } from './dice.ts';
import type { DemoHotel } from './hotels.ts';

const CELLS = 16;
const CELL_PIXELS = 8;
const SIDE = CELLS * CELL_PIXELS;
const WHITE = [255, 255, 255];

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
  const data = Uint8Array.from(cells.flatMap((row) => cells.map((column) => Number(isWall(column, row)))));
  const palette = [[...Buffer.from(hotel.color.slice(1), 'hex')], WHITE];
  return Buffer.from(encode({ width: SIDE, height: SIDE, channels: 1, palette, data }));
}
