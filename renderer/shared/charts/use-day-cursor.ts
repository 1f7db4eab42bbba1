import { type KeyboardEvent, type MouseEvent, type PointerEvent, useState } from 'react';
import type { Plot } from './plot.ts';

/** The place of the day that the pointer or the keyboard is on, and the chart's handlers that move it. */
export function useDayCursor(plot: Plot, dayCount: number, onOpen?: (place: number) => void) {
  const [chosen, choose] = useState(0);
  const [isShown, setShown] = useState(false);
  const last = dayCount - 1;
  const place = Math.min(chosen, last);

  function moveTo(next: number | undefined) {
    if (next !== undefined) choose(Math.max(0, Math.min(last, next)));
    setShown(next !== undefined);
  }

  function placeUnder({ clientX, clientY, currentTarget }: MouseEvent) {
    const box = currentTarget.getBoundingClientRect();
    const [x, y] = [clientX - box.left, clientY - box.top];
    const isInside = x >= plot.left && x <= plot.right && y >= plot.top && y <= plot.bottom;
    return isInside ? plot.placeNear(x) : undefined;
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const next = { ArrowLeft: place - 1, ArrowRight: place + 1, Home: 0, End: last }[event.key];
    if (next !== undefined) moveTo(next);
    else if (event.key === 'Escape') setShown(false);
    else if (event.key === 'Enter' && isShown) onOpen?.(place);
    else return;
    // Or the page would scroll, and Enter would go on to press the first button of what it opened.
    event.preventDefault();
  }

  const follow = (event: PointerEvent) => moveTo(placeUnder(event));
  return {
    place: isShown && dayCount > 0 ? place : undefined,
    handlers: {
      onKeyDown,
      onFocus: () => setShown(true),
      onBlur: () => setShown(false),
      onPointerDown: follow,
      onPointerMove: follow,
      // A finger leaves as it lifts, which is when the figures can first be read.
      onPointerLeave: ({ pointerType }: PointerEvent) => pointerType !== 'touch' && setShown(false),
      onClick(event: MouseEvent) {
        const clicked = placeUnder(event);
        if (clicked !== undefined) onOpen?.(clicked);
      },
    },
  };
}
