export interface Size {
  width: number;
  height: number;
}

/** What a chart shows, and the room around it for labels. */
export interface Frame {
  days: string[];
  /** The values at the foot and at the top. */
  domain: [number, number];
  margin: { top: number; right: number; bottom: number; left: number };
  /** Gives each day a band to fill, as a bar does. Otherwise the first and the last lie on the edges. */
  hasBands?: boolean;
}

/** Where days and values lie, in pixels. A day is given by its place among the days. */
export function plotOf({ days, domain: [least, most], margin, hasBands }: Frame, size: Size) {
  const { left, top } = margin;
  const width = Math.max(1, size.width - left - margin.right);
  const height = Math.max(1, size.height - top - margin.bottom);
  const isInset = hasBands === true || days.length === 1;
  const step = width / (isInset ? days.length : days.length - 1);
  const first = isInset ? left + step / 2 : left;
  return {
    left,
    top,
    right: left + width,
    bottom: top + height,
    width,
    height,
    step,
    xOf: (place: number) => first + place * step,
    yOf: (value: number) => top + height * (1 - (value - least) / (most - least || 1)),
    placeNear: (x: number) => Math.max(0, Math.min(days.length - 1, Math.round((x - first) / step))),
  };
}

export type Plot = ReturnType<typeof plotOf>;
