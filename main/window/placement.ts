import type { Rectangle } from 'electron';

const FIRST_SIZE = { width: 1440, height: 900 };
export const SMALLEST_SIZE = { width: 960, height: 600 };

const clamp = (value: number, lowest: number, highest: number) => Math.min(Math.max(value, lowest), highest);

/** Moves and shrinks the saved bounds to fit the screen, which may have changed since. */
export function fitOnScreen(remembered: Rectangle | null, screen: Rectangle): Rectangle {
  const wanted = remembered ?? FIRST_SIZE;
  const width = clamp(wanted.width, SMALLEST_SIZE.width, screen.width);
  const height = clamp(wanted.height, SMALLEST_SIZE.height, screen.height);
  const [spareX, spareY] = [screen.width - width, screen.height - height];
  return {
    width,
    height,
    x: clamp(remembered?.x ?? screen.x + Math.round(spareX / 2), screen.x, screen.x + spareX),
    y: clamp(remembered?.y ?? screen.y + Math.round(spareY / 2), screen.y, screen.y + spareY),
  };
}
