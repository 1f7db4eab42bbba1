import { distance } from 'fastest-levenshtein';
import type { OwnCheck } from '#contract/calls/own-sources.ts';
import { CHECK_KINDS } from '#contract/catalogue/own-sources.ts';
import type { Problem } from '#contract/problem.ts';
import type { RawRow } from '#server/platform/imports/columns.ts';
import { Rejections } from '#server/platform/imports/rejections.ts';
import { cleanText, excerpt } from '#server/platform/imports/values.ts';
import { describeProblem, Failure, Refusal } from '#server/platform/problems/failure.ts';
import { nameKey } from '../definition.ts';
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
const MOST_MISTYPED_LETTERS = 2;

function cellsOf({ values }: RawRow): Cells {
  const cleaned = new Map([...values].map(([column, value]) => [column, cleanText(value)]));
  return (column) => (column === undefined ? '' : (cleaned.get(column) ?? ''));
}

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
  readonly #checkKeys: { check: OwnCheck; key: string }[];
  #outcomes = 0;

  /** `onlyHotel` is the one that a file with no such column is about. */
  constructor(layout: Layout, hotels: Hotel[], onlyHotel?: Hotel) {
    this.layout = layout;
    this.place = hotelPlacer(hotels, layout.hotels);
    this.#onlyHotel = onlyHotel;
    this.#checkKeys = layout.checks.map((check) => ({ check, key: nameKey(check.name) }));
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
      this.#doubt(hotel, checks, cells, item);
    } else if (Array.isArray(read)) {
      this.#keep({ line: raw.line, hotel, ...item, outcomes: read });
    } else {
      this.rejections.add(raw.line, read);
      this.#doubt(hotel, checks, cells, item);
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
    const { layout, unknownValues } = this;
    for (const check of checks) {
      const value = cells(layout.passedColumn(check));
      if (hasNumbers(layout, cells, check) || layout.verdictOf(check, value)) continue;
      const counts = unknownValues.get(check.pid) ?? new ValueCounts();
      counts.add(value);
      unknownValues.set(check.pid, counts);
    }
    try {
      return checks.flatMap((check) => readOutcome(layout, cells, check, item));
    } catch (error) {
      if (error instanceof Failure) return error.problem;
      throw error;
    }
  }

  #checksSpeltLike(value: string) {
    const typed = nameKey(excerpt(value));
    return this.#checkKeys
      .filter(({ key }) => distance(key, typed) <= MOST_MISTYPED_LETTERS)
      .map(({ check }) => check);
  }

  #doubt(hotel: Hotel | Unplaced, checks: OwnCheck[] | undefined, cells: Cells, item: Item) {
    const { layout, doubts } = this;
    const identities = { share: identityOf('share', item), open: identityOf('open', item) };
    const likelyHotels = isUnplaced(hotel) ? hotel.likely : [hotel];
    const likelyChecks = checks ?? this.#checksSpeltLike(cells(layout.columns.check));

    for (const check of likelyChecks) {
      const isNumbers = hasNumbers(layout, cells, check);
      const identity = isNumbers ? undefined : identities[check.kind];
      for (const { pid: hotelId } of likelyHotels) {
        doubts.addFault({ hotelId, checkPid: check.pid, identity });
        doubts.addRow({ hotelId, checkPid: check.pid }, isNumbers ? Infinity : 1);
      }
      // Under a name that nobody knows, it could be at any hotel.
      if (identity && isUnplaced(hotel)) doubts.addFault({ checkPid: check.pid, identity });
    }
    if (checks) return;

    const hotelId = isUnplaced(hotel) ? undefined : hotel.pid;
    for (const identity of CHECK_KINDS.flatMap((kind) => identities[kind] ?? []))
      doubts.addFault({ hotelId, identity });
    for (const { pid } of likelyHotels) doubts.addRow({ hotelId: pid }, 0);
  }
}
