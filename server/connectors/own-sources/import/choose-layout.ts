import type { OwnSource } from '#contract/calls/own-sources.ts';
import { matchHeader, simplify, type Outline } from '#server/platform/imports/columns.ts';
import type { Layout } from './layout.ts';
import { mappedLayout } from './mapped-columns.ts';
import { OWN_HEADINGS, ownLayout } from './own-columns.ts';

const missingFrom = (headings: string[], layout: Layout) => matchHeader(headings, layout.headings).missing;

/** The headings by which a layout would read the file, if it can. */
export const headerFor = (layout: Layout, { possible }: Outline) =>
  possible.find((headings) => missingFrom(headings, layout).length === 0);

/** A mapping of `hotel, subject, passed` fits our own columns too, but would give their rows to all its checks. */
const overlooksCheck = ({ headings, columns }: Layout) =>
  !columns.check && Object.keys(headings).every((heading) => simplify(heading) in OWN_HEADINGS);

/** The saved mapping if the file has its columns, or else our own. With neither, the one that it comes nearer to. */
export function chooseLayout(
  { mapping, checks }: Pick<OwnSource, 'mapping' | 'checks'>,
  outline: Outline,
  { needsHotel = true } = {},
): Layout {
  const own = ownLayout(checks, { needsHotel });
  const mapped = mapping && mappedLayout(mapping, checks);
  if (!mapped || mapped.checks.length === 0) return own;

  const fitsOwn = headerFor(own, outline) !== undefined;
  if (headerFor(mapped, outline)) {
    const lacksHotel = needsHotel && !mapped.columns.hotel;
    return fitsOwn && (lacksHotel || overlooksCheck(mapped)) ? own : mapped;
  }
  const hasSome = missingFrom(outline.likeliest, mapped).length < Object.keys(mapped.headings).length;
  return hasSome && !fitsOwn ? mapped : own;
}
