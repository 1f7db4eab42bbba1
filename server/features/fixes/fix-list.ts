import type { Finding } from '#contract/calls/findings.ts';
import type { Fix, CriterionFixes, FixList, Worth } from '#contract/calls/fixes.ts';
import { sourcesIn, type SourceId } from '#contract/catalogue/index.ts';
import { NO_CAP } from '#server/scoring/curves.ts';
import { lossesOf } from '#server/scoring/losses.ts';
import { NOISE, withoutCap } from '#server/scoring/standing.ts';
import type { Scores, ScoringModel } from '#server/scoring/types.ts';
import { byDay, byName, collectFindings, type CollectedFinding } from './findings.ts';
import { capOf, createForecaster, type Forecaster } from './forecast.ts';
import { readHotel, staleAmong, type FixNeeds, type Hotel } from './hotel.ts';
import { readRanking } from './rank.ts';

function groupBy(all: CollectedFinding[], keyOf: (found: CollectedFinding) => string | undefined) {
  const groups = new Map<string | undefined, [CollectedFinding, ...CollectedFinding[]]>();
  for (const found of all) {
    const group = groups.get(keyOf(found));
    if (group) group.push(found);
    else groups.set(keyOf(found), [found]);
  }
  return [...groups.values()];
}

/** Whether a finding affects the score under these weights. */
function affectsScore(model: ScoringModel, { criteria, finding }: CollectedFinding): boolean {
  const { scoringWeight, categories } = model[finding.source];
  const weighed = categories.some((category) =>
    category.criteria.some(({ id, weight }) => weight !== 0 && criteria.includes(id)),
  );
  return finding.cap !== null || (scoringWeight > 0 && weighed);
}

function worthOf(before: Scores | null, after: Scores | null): Worth {
  if (!before || !after) return { points: 0 };
  const points = after.overall - before.overall;
  const uncapped = withoutCap(after) - withoutCap(before);
  return uncapped > points + NOISE ? { points, points_after_cap: uncapped } : { points };
}

/** Computes the points of one source's fixes. The engine runs once per criterion and effect, not per machine. */
function priceFixes(model: ScoringModel, forecast: Forecaster, source: SourceId, open: CollectedFinding[]) {
  // Measured from an arrival with nothing fixed, so that a day's ageing is not credited to every fix.
  const before = forecast([], [source]);
  const worth = (fixed: CollectedFinding[]) => worthOf(before, forecast(fixed, [source]));

  const ofSource = open.filter(({ finding }) => finding.source === source);
  return groupBy(ofSource, ({ finding }) => finding.criterion).flatMap((members) => {
    const { criterion } = members[0].finding;
    const group: CriterionFixes = { source, criterion, count: members.length, ...worth(members) };
    if (group.points === 0 && !members.some((found) => affectsScore(model, found))) return [];

    const fixes = groupBy(members, ({ effect }) => effect).flatMap((alike): Fix[] => {
      const alone = worth([alike[0]]);
      return alike.map(({ finding }) => ({ ...finding, ...alone }));
    });
    return [{ group, fixes }];
  });
}

/** If two threats impose one cap, fixing either alone gains nothing. They still come before other zero-point fixes. */
const byCap = (one: Finding, other: Finding) => (one.cap ?? NO_CAP) - (other.cap ?? NO_CAP);

const fullPoints = ({ points, points_after_cap }: Worth) => points_after_cap ?? points;
const byFullPoints = (one: Worth, other: Worth) => fullPoints(other) - fullPoints(one);

const bestGroupFirst = (one: CriterionFixes, other: CriterionFixes) =>
  other.points - one.points || byFullPoints(one, other);

const bestFirst = (one: Fix, other: Fix) =>
  other.points - one.points ||
  byCap(one, other) ||
  byFullPoints(one, other) ||
  byDay(one.since, other.since) ||
  byName(one, other);

function costliestFirst({ model, readings }: Hotel, fading: CollectedFinding[]): Finding[] {
  const losses = lossesOf(model, readings, 'overall');
  const lossOf = ({ source, criterion }: Finding) =>
    losses.find((loss) => loss.source === source && loss.criterion === criterion)?.points ?? 0;
  return fading
    .map(({ finding }) => ({ finding, loss: lossOf(finding) }))
    .toSorted(
      (one, other) =>
        byCap(one.finding, other.finding) ||
        other.loss - one.loss ||
        byDay(other.finding.fades_on, one.finding.fades_on) ||
        byName(one.finding, other.finding),
    )
    .map(({ finding }) => finding);
}

function capLiftsOn(found: CollectedFinding[], cap: number | null) {
  const days = found.filter(({ finding }) => finding.cap === cap).map(({ finding }) => finding.cap_lifts_on);
  return days.includes(null) ? null : (days.toSorted(byDay).at(-1) ?? null);
}

/** An accepted risk leaves the list, unless it caps the score: the list must show what holds everything else back. */
const isListed = ({ finding }: CollectedFinding) =>
  finding.dispute?.status !== 'upheld' || finding.cap !== null;

export async function readFixList(services: FixNeeds, hotelId: number): Promise<FixList> {
  const [hotel, { ranked, rankWith }] = await Promise.all([
    readHotel(services, hotelId),
    readRanking(services, hotelId),
  ]);
  const collected = await collectFindings(services, hotel);
  const forecast = createForecaster(services.calendar, hotel, collected);

  const listed = collected.found.filter(isListed);
  const open = listed.filter(({ finding }) => finding.is_fixable);
  const fading = listed.filter((found) => !found.finding.is_fixable && affectsScore(hotel.model, found));
  const sources = sourcesIn(hotel.model);
  const priced = sources.flatMap((source) => priceFixes(hotel.model, forecast, source, open));

  const scores = forecast([], []);
  return {
    overall: scores?.overall ?? null,
    rank: rankWith(scores),
    ranked,
    cap: capOf(scores),
    cap_lifts_on: capLiftsOn(collected.found, capOf(scores)),
    fixes: priced.flatMap(({ fixes }) => fixes).toSorted(bestFirst),
    groups: priced.map(({ group }) => group).toSorted(bestGroupFirst),
    fading: costliestFirst(hotel, fading),
    accepted: collected.found.length - listed.length,
    stale_sources: staleAmong(hotel, sources),
  };
}
