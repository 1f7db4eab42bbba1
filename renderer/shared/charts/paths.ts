import { area, type CurveFactory, curveLinear, line } from 'd3-shape';
import type { Plot } from './plot.ts';

/** One for each day. Null is a gap. */
type Values = (number | null)[];

const isMeasured = (value: number | null) => value !== null;

export const linePath = ({ xOf, yOf }: Plot, values: Values, curve: CurveFactory = curveLinear) =>
  line<number | null>()
    .defined(isMeasured)
    .x((_, place) => xOf(place))
    .y((value) => yOf(value ?? 0))
    .curve(curve)(values) ?? '';

export const areaPath = ({ xOf, yOf, bottom }: Plot, values: Values, curve: CurveFactory) =>
  area<number | null>()
    .defined(isMeasured)
    .x((_, place) => xOf(place))
    .y0(bottom)
    .y1((value) => yOf(value ?? 0))
    .curve(curve)(values) ?? '';
