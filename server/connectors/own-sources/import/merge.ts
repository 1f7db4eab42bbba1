// What a file makes of the stored result of one check at one hotel. No I/O.
import { countKey, type CheckResult } from '../levels.ts';
import type { Doubts } from './doubts.ts';
import { identityIn } from './faults.ts';
import type { Tally } from './tally.ts';

export interface Stored {
  result?: CheckResult;
  /** The pair's open findings, which can outlast the result that listed them. */
  openKeys: string[];
}

interface Merged {
  /** None where the stored one stays. */
  result?: CheckResult;
  /** Whether something stays failed only because a row was rejected. */
  isHeld: boolean;
}

function mendedKeys(
  tally: Tally,
  { result, openKeys }: Stored,
  after: Omit<CheckResult, 'mended'>,
): string[] {
  const { check, hotelId, listed } = tally;
  const isClean = after.failed === 0 && after.total !== 0;
  const count = countKey(check, hotelId);
  const failing = new Set(after.faults.map(({ key }) => key));
  const isMended = (key: string) =>
    check.kind === 'open' || (tally.isNumbers ? isClean : listed.get(identityIn(key)) === false);

  const earlier = new Set(
    check.counts_only ? [] : [...(result?.faults ?? []).map(({ key }) => key), ...openKeys],
  );
  const mended = [...earlier].filter((key) => key !== count && !failing.has(key) && isMended(key));
  return isClean ? [...mended, count] : mended;
}

const shareOf = ({ failed, total }: Pick<CheckResult, 'failed' | 'total'>) => (total ? failed / total : 0);

/** The earlier faults that the good rows do not list as failed, and a rejected row may have. */
function doubtedFaults({ hotelId, check, listed }: Tally, earlier: CheckResult | undefined, doubts: Doubts) {
  return (earlier?.faults ?? []).filter(({ key }) => {
    const identity = identityIn(key);
    const hasFailed = listed.get(identity);
    if (hasFailed === undefined) return doubts.mayList(hotelId, check.pid, identity);
    return !hasFailed && doubts.surelyLists(hotelId, check.pid, identity);
  });
}

/** The file is the whole truth, except that a rejected row neither closes a finding nor improves a level. */
export function merge(tally: Tally, stored: Stored, doubts: Doubts, arrivedAt: Date): Merged {
  const { hotelId, check, listed, isNumbers } = tally;
  const earlier = stored.result;
  const doubted = doubtedFaults(tally, earlier, doubts);
  const rejected = doubts.sizeAt(hotelId, check.pid);

  const lacksNumbers =
    isNumbers && rejected > 0 && earlier !== undefined && shareOf(tally) < shareOf(earlier);
  const hasNoRows = tally.lines.length === 0;
  // A hotel that the tool has renamed has no rows, while an unknown one has its faults.
  const seemsRenamed =
    hasNoRows && earlier?.faults.some(({ key }) => doubts.isStray(check.pid, identityIn(key)));
  if (lacksNumbers || seemsRenamed || ((isNumbers || hasNoRows) && doubted.length > 0))
    return { isHeld: true };

  // Where nobody was named, each rejected row is taken for one of the faults that seem to be gone.
  const unnamed = earlier && !isNumbers ? earlier.failed - earlier.faults.length : 0;
  const presumed = Math.min(rejected, Math.max(0, unnamed - tally.failed));
  const unlisted = doubted.filter(({ key }) => !listed.has(identityIn(key))).length;
  const after = {
    arrivedAt,
    failed: tally.failed + doubted.length + presumed,
    total: check.kind === 'share' ? tally.total + unlisted + presumed : null,
    faults: [...tally.faults, ...doubted],
  };
  return {
    result: { ...after, mended: mendedKeys(tally, stored, after) },
    isHeld: doubted.length + presumed > 0,
  };
}
