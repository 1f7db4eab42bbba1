import type { Loss } from '#contract/calls/explanations.ts';
import type { Spell } from '#contract/calls/findings.ts';
import type { Fix, CriterionFixes, FixList, Worth } from '#contract/calls/fixes.ts';
import { sourcesIn, type SourceId } from '#contract/catalogue/index.ts';
import { sum } from '#server/scoring/curves.ts';
import { lossesOf } from '#server/scoring/losses.ts';
import { weightsOf } from '#server/scoring/model.ts';
import { NOISE, withoutCap } from '#server/scoring/standing.ts';
import type { Scores, ScoringModel } from '#server/scoring/types.ts';
import { byCap, byDay, byName, groupsOf, isUrgent, placeOf, type OpenFinding } from './findings.ts';
import { capOf, readProjector } from './forecast.ts';
import { readHotel, staleAmong, type FixNeeds, type Hotel } from './hotel.ts';
import type { Projector } from './projection.ts';
import { isProvisional } from './rank.ts';

/** Whether a finding affects the score under these weights. */
function isWeighed(model: ScoringModel, { criteria, spell }: OpenFinding): boolean {
  const { scoringWeight, categories } = weightsOf(model, spell.source);
  const hasWeight = categories.some((category) =>
    category.criteria.some(({ id, weight }) => weight !== 0 && criteria.includes(id)),
  );
  return scoringWeight > 0 && hasWeight;
}

function worthOf(before: Scores | null, after: Scores | null): Worth {
  if (!before || !after) return { points: 0 };
  const points = after.overall - before.overall;
  const uncapped = withoutCap(after) - withoutCap(before);
  return uncapped > points + NOISE ? { points, points_after_cap: uncapped } : { points };
}

interface PricedGroup {
  group: CriterionFixes;
  fixes: Fix[];
}

/** Computes the points of one source's fixes. The engine runs once per criterion and effect, not per machine. */
function priceFixes(
  { model, minutesOf }: Hotel,
  project: Projector,
  source: SourceId,
  toDo: OpenFinding[],
  inQuests: Set<OpenFinding>,
) {
  const ofSource = toDo.filter(({ spell }) => spell.source === source);
  if (ofSource.length === 0) return [];
  // Measured from an arrival with nothing fixed, so that a day's ageing is not credited to every fix.
  const before = project([], [source]).scores;
  const worth = (fixed: OpenFinding[]) => worthOf(before, project(fixed).scores);

  return groupsOf(ofSource, ({ spell }) => spell.criterion).flatMap((members): PricedGroup[] => {
    const together = worth(members);
    const urgent = members.filter(({ spell }) => isUrgent(spell));
    const matters = together.points !== 0 || members.some((found) => isWeighed(model, found));
    const listed = matters
      ? members
      : members.filter((found) => isUrgent(found.spell) || inQuests.has(found));
    if (listed.length === 0) return [];

    const fixes = groupsOf(listed, ({ effect, is_held }) => (is_held ? null : effect)).flatMap((alike) => {
      const alone = members.length === 1 ? together : worth([alike[0]]);
      return alike.map(({ spell }): Fix => ({ ...spell, ...alone, minutes: minutesOf(spell) }));
    });
    const { criterion } = members[0].spell;
    const totals = {
      count: listed.length,
      urgent: urgent.length,
      minutes: sum(fixes.map((fix) => fix.minutes)),
    };
    return [{ group: { source, criterion, ...totals, ...together }, fixes }];
  });
}

/** If two threats impose one cap, fixing either alone gains nothing. They still come before everything else. */
const byUrgency = (one: Spell, other: Spell) =>
  Number(isUrgent(other)) - Number(isUrgent(one)) || byCap(one, other);

const fullPoints = ({ points, points_after_cap }: Worth) => points_after_cap ?? points;
const byWorth = (one: Worth, other: Worth) =>
  other.points - one.points || fullPoints(other) - fullPoints(one);

const bestFirst = (one: Fix, other: Fix) =>
  byUrgency(one, other) || byWorth(one, other) || byDay(one.since, other.since) || byName(one, other);

/** Those with an urgent finding lead, in the order of these findings. */
function bestGroupsFirst(groups: CriterionFixes[], urgent: Fix[]) {
  function turnOf({ source, criterion }: CriterionFixes) {
    const turn = urgent.findIndex((fix) => fix.source === source && fix.criterion === criterion);
    return turn < 0 ? urgent.length : turn;
  }
  return groups.toSorted((one, other) => turnOf(one) - turnOf(other) || byWorth(one, other));
}

function costliestFirst(losses: Loss[], fading: OpenFinding[]): Spell[] {
  const lossOf = ({ source, criterion }: Spell) =>
    losses.find((loss) => loss.source === source && loss.criterion === criterion)?.points ?? 0;
  return fading
    .map(({ spell }) => ({ spell, loss: lossOf(spell) }))
    .toSorted(
      (one, other) =>
        byUrgency(one.spell, other.spell) ||
        other.loss - one.loss ||
        byDay(other.spell.fades_on, one.spell.fades_on) ||
        byName(one.spell, other.spell),
    )
    .map(({ spell }) => spell);
}

/** A held finding counts in no level, so it accounts for no loss. */
function withoutFindings(losses: Loss[], open: OpenFinding[]): Loss[] {
  const counted = open.filter(({ is_held }) => !is_held);
  const named = new Set(
    counted.flatMap(({ spell, criteria }) => criteria.map((id) => `${spell.source} ${id}`)),
  );
  return losses.filter(({ source, criterion }) => !named.has(`${source} ${criterion}`));
}

function capLiftsOn(open: OpenFinding[], cap: number | null) {
  const days = open.filter(({ spell }) => spell.cap === cap).map(({ spell }) => spell.cap_lifts_on);
  return days.includes(null) ? null : (days.toSorted(byDay).at(-1) ?? null);
}

export async function readFixList(services: FixNeeds, hotelId: number): Promise<FixList> {
  const [hotel, provisional] = await Promise.all([
    readHotel(services, hotelId),
    isProvisional(services.db, hotelId),
  ]);
  const { model, open, ranking } = hotel;
  const placed = (place: ReturnType<typeof placeOf>) => open.filter((found) => placeOf(found) === place);
  const listed = placed('listed');
  const toDo = listed.filter(({ spell }) => spell.is_fixable);
  const events = listed.filter(({ spell }) => !spell.is_fixable);
  const losses = lossesOf(model, hotel.readings, 'overall');
  const fading = costliestFirst(
    losses,
    events.filter((found) => isUrgent(found.spell) || isWeighed(model, found)),
  );

  const project = await readProjector(services, hotel, toDo);
  // A quest can wait for findings that have no weight. A plan may tick those, so they are listed.
  const inQuests = new Set(project(toDo).completed.flatMap(({ needs }) => needs));
  const sources = sourcesIn(model);
  const priced = sources.flatMap((source) => priceFixes(hotel, project, source, toDo, inQuests));
  const fixes = priced.flatMap((each) => each.fixes).toSorted(bestFirst);
  const urgentEvents = fading.filter(isUrgent).map((spell): Fix => ({ ...spell, points: 0, minutes: 0 }));
  const urgent = [...fixes.filter(isUrgent), ...urgentEvents].toSorted(bestFirst);
  const groups = priced.map(({ group }) => group);

  const { scores } = project([]);
  return {
    overall: scores?.overall ?? null,
    rank: ranking.rankWith(scores),
    ranked: ranking.ranked,
    provisional,
    cap: capOf(scores),
    cap_lifts_on: capLiftsOn(open, capOf(scores)),
    urgent,
    fixes,
    groups: bestGroupsFirst(groups, urgent),
    fading,
    unlisted: withoutFindings(losses, open),
    accepted: placed('accepted').length,
    unseen: placed('unseen').length,
    stale_sources: staleAmong(hotel, sources),
  };
}
