import { MOST_LISTED_REJECTIONS } from '#contract/calls/imports.ts';
import type { Mapping } from '#contract/calls/own-imports.ts';
import type { OwnSource } from '#contract/calls/own-sources.ts';
import type { Outline } from '#server/platform/imports/columns.ts';
import { counted, named } from '#server/platform/imports/notes.ts';
import { scanTable } from '#server/platform/imports/scan-table.ts';
import { describeProblem, Refusal } from '#server/platform/problems/failure.ts';
import { chooseLayout, headerFor } from './choose-layout.ts';
import { wordsOf } from './faults.ts';
import { hotelPlacer, type Hotel } from './hotel-names.ts';
import { mappedLayout } from './mapped-columns.ts';
import { ownLayout } from './own-columns.ts';
import { RowReader, type GoodRow } from './row-reader.ts';
import { siftRows } from './sift-rows.ts';
import { emptyTally, pairKey, tallyRows } from './tally.ts';

const SAMPLE_ROWS = 10;

interface Request {
  source: Pick<OwnSource, 'checks' | 'mapping'>;
  hotels: Hotel[];
  /** To read it by, in place of the saved one. */
  mapping?: Mapping;
  all_hotels?: boolean;
  hotel?: string;
  encoding?: string;
}

function onlyHotelOf({ hotel, hotels, all_hotels }: Request): Hotel | undefined {
  if (!hotel) return undefined;
  if (all_hotels) throw new Refusal(400, 'own_one_hotel_and_all');
  const placed = hotelPlacer(hotels, [])(hotel) ?? undefined;
  if (placed && 'problem' in placed) throw new Refusal(400, placed.problem.code, placed.problem.values);
  return placed;
}

async function scan(file: Uint8Array, request: Request) {
  const { source, hotels, mapping, encoding } = request;
  const onlyHotel = onlyHotelOf(request);
  let reader = new RowReader(ownLayout(source.checks), hotels);

  function choose(outline: Outline) {
    const layout = mapping
      ? mappedLayout(mapping, source.checks)
      : chooseLayout(source, outline, { needsHotel: !onlyHotel });
    if (!layout.columns.hotel && !onlyHotel && headerFor(layout, outline))
      throw new Refusal(400, 'own_hotel_needed');
    reader = new RowReader(layout, hotels, onlyHotel);
    return layout.headings;
  }
  const { notes, unusedColumns } = await scanTable(file, choose, {
    encoding,
    accept: (row) => reader.accept(row),
    reject: (line, problem, row) => reader.reject(line, problem, row),
  });
  // Most of a tool's columns are unused, on purpose.
  return { reader, notes: reader.layout.kind === 'mapping' ? notes : [...notes, ...unusedColumns] };
}

const sampleOf = (rows: GoodRow[]) =>
  rows
    .slice(0, SAMPLE_ROWS)
    .flatMap((row) =>
      row.outcomes.map(({ check, failed, total }) => ({
        line: row.line,
        hotel: row.hotel.name,
        criterion: check.id,
        ...(check.counts_only || total !== undefined
          ? { subject: '', detail: '' }
          : wordsOf(check.kind, row)),
        failed,
        total: total ?? (check.kind === 'share' ? 1 : null),
      })),
    )
    .slice(0, SAMPLE_ROWS);

function unknownsOf({ unknownHotels, unknownChecks, unknownValues, place }: RowReader) {
  function suggestionFor(name: string) {
    const placed = place(name);
    const [hotel, other] = placed && 'likely' in placed ? placed.likely : [];
    return hotel && !other ? { pid: hotel.pid, name: hotel.name } : null;
  }
  return {
    unknown_hotels: unknownHotels
      .commonest(MOST_LISTED_REJECTIONS)
      .map((each) => ({ ...each, suggestion: suggestionFor(each.value) })),
    unknown_checks: unknownChecks.commonest(MOST_LISTED_REJECTIONS),
    unknown_values: [...unknownValues]
      .flatMap(([pid, counts]) => counts.commonest(MOST_LISTED_REJECTIONS).map((each) => ({ ...each, pid })))
      .toSorted((one, other) => other.rows - one.rows)
      .slice(0, MOST_LISTED_REJECTIONS),
  };
}

/** The hotels at which an open check with no row has nothing open. A tool's export lists all that it found there. */
function scannedHotels({ layout, namedHotels }: RowReader, { all_hotels, hotels }: Request): number[] {
  if (all_hotels) return hotels.filter(({ isSold }) => !isSold).map(({ pid }) => pid);
  return layout.kind === 'mapping' ? [...namedHotels] : [];
}

/** What a file says of each pair of hotel and check that it covers. No I/O. */
export async function readResultsFile(file: Uint8Array, request: Request) {
  const { reader, notes } = await scan(file, request);
  const { layout, skipped, doubts } = reader;
  const rows = await siftRows(reader);
  const { tallies, repeats } = await tallyRows(rows);
  const rejected = reader.rejections.toAnswer();

  // A file of nothing but bad rows must not pass for a clean scan.
  const isAllRejected = rejected.rejected_count > 0 && rows.length + skipped === 0;
  for (const hotelId of isAllRejected ? [] : scannedHotels(reader, request)) {
    for (const check of layout.checks.filter(({ kind }) => kind === 'open')) {
      const key = pairKey(hotelId, check.pid);
      if (!tallies.has(key) && !doubts.hasRowAt(hotelId, check.pid))
        tallies.set(key, emptyTally(hotelId, check));
    }
  }

  const unmapped = request.source.checks.filter((check) => !layout.checks.includes(check));
  const hasUnknown = reader.unknownHotels.size + reader.unknownChecks.size > 0;
  const mayMissRows = request.all_hotels && !isAllRejected && hasUnknown;
  return {
    tallies: [...tallies.values()],
    doubts,
    isAllRejected,
    answer: { ...rejected, skipped, sample: sampleOf(rows), ...unknownsOf(reader) },
    notes: [
      ...notes,
      ...(isAllRejected ? [describeProblem('own_all_rejected')] : []),
      ...(mayMissRows ? [describeProblem('own_clean_despite_unknown')] : []),
      ...counted('own_repeats', repeats),
      ...named(
        'own_unmapped_checks',
        unmapped.map(({ name }) => name),
      ),
    ],
  };
}

export type ResultsFile = Awaited<ReturnType<typeof readResultsFile>>;
