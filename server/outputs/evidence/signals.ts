// What a source's data says for one requirement. It does no I/O.
import type { Gap, Support } from '#contract/calls/evidence.ts';
import { inSourceOrder, type SourceId } from '#contract/catalogue/index.ts';
import { sum } from '#server/scoring/curves.ts';
import { checkFigures, partlyMeasuredGap, unlistedGap } from './checks.ts';
import type { ExceptionCounts, Flow, OpenCounts } from './finding-counts.ts';
import { gapOf, type Weighed } from './gaps.ts';
import type { Origin } from './origins.ts';
import type { Roll } from './roll.ts';
import { longestStaleDays, type DayReadings, type SourceDays } from './source-days.ts';
import type { Unscanned } from './unscanned.ts';

export interface SignalFacts {
  roll: Roll;
  sourceDays: SourceDays[];
  /** Null if no day of the period has a record. */
  lastDay: DayReadings | null;
  open: OpenCounts[];
  /** Null if the ledger covers no day of the period. */
  flows: Flow[] | null;
  exceptions: ExceptionCounts[];
  unscanned: Unscanned;
}

const NO_FLOW = { opened: 0, fixed: 0, median_days_to_fix: null, false_positives: 0 };

const isMeasured = ({ category, checks }: Origin, notMeasured: string[] | null | undefined) =>
  checks !== undefined || !notMeasured?.some((id) => !category || id === category);

function figuresAtEnd(origin: Origin, { day, readings: all }: DayReadings): Support['at_end'] {
  const readings = all
    .filter(({ source, reading }) => source === origin.source && isMeasured(origin, reading.notMeasured))
    .map(({ reading }) => reading);
  if (readings.length === 0) return null;

  const { figures = [], shares = [] } = origin;
  return {
    day,
    hotels: readings.length,
    totals: figures.map((figure) => ({
      figure,
      count: sum(readings.map((each) => each.figures[figure] ?? 0)),
    })),
    shares: shares.map((criterion) => {
      const measures = readings.flatMap((reading) => reading.measures[criterion] ?? []);
      return {
        criterion,
        count: sum(measures.map(({ count }) => count)),
        of: sum(measures.map(({ of }) => of)),
      };
    }),
    checks: checkFigures(origin, readings),
  };
}

function flowOf({ key }: Origin, flows: Flow[]): Support['findings'] {
  const { opened, fixed, median_days_to_fix, false_positives } =
    flows.find((flow) => flow.origin === key) ?? NO_FLOW;
  return { opened, fixed, median_days_to_fix, false_positives };
}

function supportOf(origin: Origin, { roll, sourceDays, lastDay, flows }: SignalFacts): Support | null {
  const current = sourceDays.filter(
    ({ source, state, notMeasured }) =>
      source === origin.source && state === 'current' && isMeasured(origin, notMeasured),
  );
  if (current.length === 0) return null;
  return {
    hotels: new Set(current.map(({ hotelId }) => hotelId)).size,
    days: sum(current.map(({ days }) => days)),
    of_days: sum([...roll.values()].map((days) => days.length)),
    stale_after_days: longestStaleDays(current),
    at_end: lastDay && figuresAtEnd(origin, lastDay),
    findings: flows && !origin.isAboutArrival ? flowOf(origin, flows) : null,
    attestations: null,
  };
}

/** Each day of the roll that supports nothing is in exactly one of the source's own gaps. */
function dataGaps(origin: Origin, { roll, sourceDays, unscanned }: SignalFacts): Gap[] {
  const { source } = origin;
  const daysOf = (wanted: SourceId, state?: SourceDays['state']) =>
    sourceDays.filter((row) => row.source === wanted && (!state || row.state === state));
  const owedLessGiven = [
    ...Array.from(roll, ([hotelId, days]) => ({ hotelId, days: days.length })),
    ...daysOf(source).map(({ hotelId, days }) => ({ hotelId, days: -days })),
  ];
  const unmeasured = daysOf(source, 'current').filter(({ notMeasured }) => !isMeasured(origin, notMeasured));
  const others = origin.isAboutArrival ? inSourceOrder(sourceDays.map((row) => row.source)) : [];
  const watched = [...new Set([source, ...others])];
  const toScan = origin.restsOnScans ? unscanned.filter((row) => row.source === source) : [];

  const inDays = ({ days }: { days: number }) => days;
  return [
    ...gapOf('no_source', source, owedLessGiven, inDays),
    ...watched.flatMap((each) => gapOf('stale', each, daysOf(each, 'stale'), inDays)),
    ...gapOf('closed', source, daysOf(source, 'closed'), inDays),
    ...gapOf('not_measured', source, unmeasured, inDays),
    ...partlyMeasuredGap(origin, daysOf(source, 'current')),
    ...gapOf('not_scanned', source, toScan, ({ machines }) => machines),
  ];
}

function findingGaps(origin: Origin, facts: SignalFacts): Gap[] {
  const { source, key } = origin;
  const open = facts.open.filter((row) => row.origin === key);
  const exceptions = facts.exceptions.filter((row) => row.origin === key);
  const atEnd = facts.lastDay?.readings.filter((row) => row.source === source) ?? [];
  return [
    ...gapOf('overdue', source, open, (row) => row.overdue),
    ...gapOf('open', source, open, (row) => row.open),
    ...gapOf('fading', source, open, (row) => row.fading),
    ...unlistedGap(origin, atEnd, open),
    ...gapOf('accepted_risk', source, exceptions, (row) => row.accepted),
    ...gapOf('self_approved', source, exceptions, (row) => row.selfApproved),
  ];
}

export function weighSignal(origin: Origin, facts: SignalFacts): Weighed {
  const { source, category = null, isAboutArrival, restsOnScans } = origin;
  return {
    source,
    category,
    group_pids: [],
    restsOn: { records: true, ledger: !isAboutArrival, machines: restsOnScans },
    support: supportOf(origin, facts),
    gaps: [...dataGaps(origin, facts), ...(isAboutArrival ? [] : findingGaps(origin, facts))],
  };
}
