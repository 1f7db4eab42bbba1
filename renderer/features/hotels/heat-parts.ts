import type { HeatCategory } from '#contract/calls/hotels.ts';
import type { SourceId } from '#contract/catalogue/index.ts';

/** More can be neither read nor drawn quickly. */
const MOST_COLUMNS = 50;

/** Some neighbouring sources, and the span of their columns. */
export interface HeatPart {
  sources: [SourceId, ...SourceId[]];
  start: number;
  end: number;
}

/** Cuts the columns into parts that are shown one at a time. A source stays whole, and most groups have one part. */
export function heatParts(categories: Pick<HeatCategory, 'source'>[]): HeatPart[] {
  const parts: HeatPart[] = [];
  for (const source of new Set(categories.map((category) => category.source))) {
    const end = categories.findLastIndex((category) => category.source === source) + 1;
    const last = parts.at(-1);
    if (last && end - last.start <= MOST_COLUMNS) {
      last.sources.push(source);
      last.end = end;
    } else {
      parts.push({ sources: [source], start: last?.end ?? 0, end });
    }
  }
  return parts;
}
