import classes from './entry.module.css';

const GROUND = 310;
const WINDOW = { width: 7, height: 9, across: 15, down: 20 };

const HOTELS = [
  { x: 22, columns: 3, floors: 3 },
  { x: 85, columns: 4, floors: 5 },
  { x: 163, columns: 3, floors: 4 },
  { x: 226, columns: 5, floors: 7 },
  { x: 319, columns: 3, floors: 8 },
  { x: 382, columns: 4, floors: 11 },
].map((hotel) => {
  const width = hotel.columns * WINDOW.across + 10;
  const top = GROUND - hotel.floors * WINDOW.down - 22;
  return { ...hotel, width, top, mark: { x: hotel.x + width / 2, y: top - 40 } };
});

/** An uneven pattern that is the same at every start. */
const isLit = (x: number, index: number) => (x * 7 + index * index * 3 + index) % 11 < 4;

function Hotel({ x, top, width, columns, floors }: (typeof HOTELS)[number]) {
  return (
    <g>
      <rect className={classes.building} x={x} y={top} width={width} height={GROUND - top + 8} rx={4} />
      {Array.from({ length: columns * floors }, (_, index) => (
        <rect
          key={index}
          className={isLit(x, index) ? classes.litWindow : classes.window}
          x={x + 9 + (index % columns) * WINDOW.across}
          y={top + 14 + Math.floor(index / columns) * WINDOW.down}
          width={WINDOW.width}
          height={WINDOW.height}
          rx={1.5}
        />
      ))}
    </g>
  );
}

/** A row of hotels that is also a rising bar chart. */
export const Skyline = () => (
  <svg
    className={classes.skyline}
    viewBox={`0 0 474 ${GROUND}`}
    preserveAspectRatio="xMidYMax meet"
    aria-hidden
  >
    {HOTELS.map((hotel) => (
      <Hotel key={hotel.x} {...hotel} />
    ))}
    <polyline className={classes.trend} points={HOTELS.map(({ mark }) => `${mark.x},${mark.y}`).join(' ')} />
    {HOTELS.map(({ mark }) => (
      <circle key={mark.x} className={classes.mark} cx={mark.x} cy={mark.y} r={4} />
    ))}
  </svg>
);
