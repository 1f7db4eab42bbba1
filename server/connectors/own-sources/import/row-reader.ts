import type { OwnCheck } from '#contract/calls/own-sources.ts';
import { CHECK_KINDS } from '#contract/catalogue/own-sources.ts';
import type { Problem } from '#contract/problem.ts';
import type { RawRow } from '#server/platform/imports/columns.ts';
import { Rejections } from '#server/platform/imports/rejections.ts';
import { cleanText, excerpt } from '#server/platform/imports/values.ts';
import { describeProblem, Failure, Refusal } from '#server/platform/problems/failure.ts';
import { Doubts } from './doubts.ts';
import { identityOf, type Item } from './faults.ts';
import { hotelPlacer, type Hotel, type Placement, type Unplaced } from './hotel-names.ts';
import type { Cells, Layout } from './layout.ts';
import { hasNumbers, readOutcome, type Outcome } from './outcomes.ts';
import { ValueCounts } from './value-counts.ts';

export interface GoodRow extends Item {
  line: number;
  hotel: Hotel;
  outcomes: Outcome[];
}

/** A mapping can give each row to every check. */
const MOST_OUTCOMES = 500_000;

const cellsOf =
  ({ values }: RawRow): Cells =>
  (column) =>
    column === undefined ? '' : cleanText(values.get(column) ?? '');

const isUnplaced = (placement: Placement): placement is Unplaced =>
  placement !== null && 'problem' in placement;

/** Sorts a file's rows into the good, the skipped and the rejected. */
export class RowReader {
  readonly rows: GoodRow[] = [];
  skipped = 0;
  /** The hotels of the good and the skipped rows. */
  readonly namedHotels = new Set<number>();
  readonly rejections = new Rejections();
  readonly doubts = new Doubts();
  readonly unknownHotels = new ValueCounts();
  readonly unknownChecks = new ValueCounts();
  /** By the check's pid. */
  readonly unknownValues = new Map<number, ValueCounts>();
  readonly layout: Layout;
  readonly place: (name: string) => Placement;
  readonly #onlyHotel: Hotel | undefined;
  #outcomes = 0;

  /** `onlyHotel` is the one that a file with no such column is about. */
  constructor(layout: Layout, hotels: Hotel[], onlyHotel?: Hotel) {
    this.layout = layout;
    this.place = hotelPlacer(hotels, layout.hotels);
    this.#onlyHotel = onlyHotel;
    if (onlyHotel && !layout.columns.hotel) this.namedHotels.add(onlyHotel.pid);
  }

  accept(raw: RawRow) {
    const { layout } = this;
    const { columns } = layout;
    const cells = cellsOf(raw);
    const hotel = this.#hotelOf(raw, cells);
    if (hotel === null) {
      this.skipped += 1;
      return;
    }

    const item = { subject: cells(columns.subject), id: cells(columns.id), detail: cells(columns.detail) };
    const checks = layout.checksOf(cells(columns.check));
    // Read whatever the hotel, so that one preview shows all that is unknown.
    const read = checks ? this.#readOutcomes(checks, cells, item) : this.#unknownCheck(cells(columns.check));
    if (isUnplaced(hotel)) {
      if (cells(columns.hotel) !== '') this.unknownHotels.add(cells(columns.hotel));
      this.rejections.add(raw.line, hotel.problem);
      this.#doubtUnplaced(hotel, checks ?? [], cells, item);
    } else if (Array.isArray(read)) {
      this.#keep({ line: raw.line, hotel, ...item, outcomes: read });
    } else {
      this.rejections.add(raw.line, read);
      this.#doubtAt(hotel, checks, cells, item);
    }
  }

  /** Of a row that cannot be read, only a known hotel and a known check are believed. */
  reject(line: number, problem: Problem, raw?: RawRow) {
    this.rejections.add(line, problem);
    const cells = raw && cellsOf(raw);
    const hotel = raw && cells ? this.#hotelOf(raw, cells) : this.#onlyHotel;
    const hotelId = hotel && !isUnplaced(hotel) ? hotel.pid : undefined;
    const checks = cells && this.layout.checksOf(cells(this.layout.columns.check));
    for (const checkPid of checks?.map(({ pid }) => pid) ?? [undefined]) {
      this.doubts.addFault({ hotelId, checkPid });
      this.doubts.addRow({ hotelId, checkPid }, 1);
    }
  }

  /** For a row that only the rest of the file shows to be bad. */
  withdraw({ line, hotel, outcomes }: GoodRow, problem: Problem) {
    this.rejections.add(line, problem);
    for (const { check, total = 1 } of outcomes) {
      this.doubts.addFault({ hotelId: hotel.pid, checkPid: check.pid });
      this.doubts.addRow({ hotelId: hotel.pid, checkPid: check.pid }, total);
    }
  }

  #hotelOf({ values }: RawRow, cells: Cells): Placement {
    const column = this.layout.columns.hotel;
    const hasColumn = column !== undefined && values.has(column);
    return !hasColumn && this.#onlyHotel ? this.#onlyHotel : this.place(cells(column));
  }

  #keep(row: GoodRow) {
    this.namedHotels.add(row.hotel.pid);
    if (row.outcomes.length === 0) this.skipped += 1;
    else this.rows.push(row);
    this.#outcomes += row.outcomes.length;
    if (this.#outcomes > MOST_OUTCOMES)
      throw new Refusal(413, 'own_too_many_results', { most: MOST_OUTCOMES });
  }

  #unknownCheck(value: string): Problem {
    this.unknownChecks.add(value);
    if (value === '')
      return describeProblem('import_missing_value', { column: this.layout.columns.check ?? '' });
    const code = this.layout.kind === 'mapping' ? 'own_unmapped_check' : 'own_unknown_check';
    return describeProblem(code, { value: excerpt(value) });
  }

  #readOutcomes(checks: OwnCheck[], cells: Cells, item: Item): Outcome[] | Problem {
    try {
      return checks.flatMap((check) => readOutcome(this.layout, cells, check, item));
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      for (const check of checks) this.#countIfUnknown(check, cells);
      return error.problem;
    }
  }

  #countIfUnknown(check: OwnCheck, cells: Cells) {
    const { layout, unknownValues } = this;
    const value = cells(layout.passedColumn(check));
    if (hasNumbers(layout, cells, check) || layout.verdictOf(check, value)) return;
    const counts = unknownValues.get(check.pid) ?? new ValueCounts();
    counts.add(value);
    unknownValues.set(check.pid, counts);
  }

  #doubtAt({ pid: hotelId }: Hotel, checks: OwnCheck[] | undefined, cells: Cells, item: Item) {
    const { layout, doubts } = this;
    for (const check of checks ?? []) {
      const isNumbers = hasNumbers(layout, cells, check);
      const identity = isNumbers ? undefined : identityOf(check.kind, item);
      doubts.addFault({ hotelId, checkPid: check.pid, identity });
      doubts.addRow({ hotelId, checkPid: check.pid }, isNumbers ? Infinity : 1);
    }
    if (checks) return;

    // A person is in many checks, but an open item under an unknown check is the same item.
    const kinds = cells(layout.columns.check) === '' ? CHECK_KINDS : (['open'] as const);
    for (const identity of kinds.flatMap((kind) => identityOf(kind, item) ?? []))
      doubts.addFault({ hotelId, identity });
  }

  /** Such a row is another hotel's, unless it names none, or one that it may well have meant. */
  #doubtUnplaced({ likely }: Unplaced, checks: OwnCheck[], cells: Cells, item: Item) {
    const { layout, doubts } = this;
    for (const { pid: checkPid, kind } of checks) {
      for (const { pid: hotelId } of likely) doubts.addRow({ hotelId, checkPid }, 0);
      const identity = identityOf(kind, item);
      if (!identity) continue;
      for (const { pid: hotelId } of likely) doubts.addFault({ hotelId, checkPid, identity });
      if (cells(layout.columns.hotel) === '') doubts.addFault({ checkPid, identity });
      else doubts.addStray(checkPid, identity);
    }
  }
}
