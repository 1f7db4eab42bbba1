// Hotels for the planner, with no database. The facts are invented; levels, findings, quests and scores are the product's.
import { manualGroupCriterion } from '#contract/calls/manual-entries.ts';
import { RISK_LEVELS } from '#contract/calls/sentinelone.ts';
import { catalogue, defaultMinutesOf } from '#contract/catalogue/index.ts';
import { questCriteriaIn } from '#contract/catalogue/quests.ts';
import * as manual from '#server/connectors/manual-entries/findings.ts';
import { toCategory } from '#server/connectors/manual-entries/group-category.ts';
import * as endpoints from '#server/connectors/sentinelone/findings.ts';
import { factsOf } from '#server/engine/findings/rows.ts';
import { findingIdOf } from '#server/engine/findings/spells.ts';
import { createProjector } from '#server/features/fixes/projection.ts';
import { diceFor } from '#server/host/demo/dice.ts';
import { createCalendar, DAY_MS } from '#server/platform/time/calendar.ts';
import { defaultModel } from '#server/scoring/default-model.ts';

const calendar = createCalendar('UTC');
const NOW = new Date('2026-06-17T12:00:00Z');
const TODAY = calendar.dayOf(NOW);
const daysAgo = (days) => new Date(NOW.getTime() - days * DAY_MS);

export const machine = (id, fields = {}) => ({
  id,
  site: 'site',
  name: id,
  isEncrypted: true,
  isUpToDate: true,
  unencryptedSince: daysAgo(9),
  outdatedSince: daysAgo(9),
  lastActiveAt: NOW,
  hasPendingActions: false,
  ...fields,
});

export const application = (agentId, riskLevel, name = riskLevel) => ({
  agentId,
  name,
  riskLevel,
  detectedAt: daysAgo(9),
});

export const threat = (id, agentId, fields = {}) => ({
  id,
  agentId,
  site: 'site',
  name: id,
  computer: agentId,
  classification: 'Trojan',
  detectedAt: daysAgo(3),
  isResolved: false,
  isMitigated: true,
  isFalsePositive: false,
  ...fields,
});

export const RANSOMWARE = { classification: 'Ransomware', isMitigated: false };

const quest = (score, terms) => ({
  score,
  createdOn: TODAY,
  target: undefined,
  completion: undefined,
  ...terms,
});

export const criterionQuest = (criterion, score) =>
  quest(score, { target: questCriteriaIn(catalogue).find((each) => each.criterion.id === criterion) });

export const campaignQuest = (open, score) =>
  quest(score, {
    task: { deadline: TODAY, isCancelled: false, open, fixed: 0, lastFixedAt: null, wentAway: 0 },
  });

const doneQuest = (score) =>
  quest(score, { completion: { first_done_on: TODAY, done_on: TODAY, reopened_at: null } });

function toOpen(source, finding) {
  const { key, criteria, effect, ...facts } = factsOf(finding, { source, calendar });
  const spell = { ...facts, id: findingIdOf(source, key), source, is_fixable: effect !== null };
  return { key, criteria, effect, is_held: false, spell };
}

/** `entries` has the values of each manual group that is off. `questsFor` is given the fixes. */
export function hotelWith(given) {
  const { agents, applications = [], threats = [], entries = [], minutes = {}, others = {} } = given;
  const { model = defaultModel(), questsFor = () => [] } = given;
  model.manualEntries.categories = entries.map((value, pid) =>
    toCategory({
      pid,
      name: `Entry ${pid}`,
      description: '',
      deduct_score: false,
      awareness_score: value,
      compliance_score: value,
      experience_score: value,
    }),
  );
  const facts = { agents, applications, threats };
  const manualFacts = { groups: entries.map((_, id) => ({ id, description: '' })), toggles: [] };
  const scope = {
    hotelId: 1,
    asOf: NOW,
    sites: [],
    size: 0,
    falsePositives: new Set<string>(),
    openSpells: [],
  };
  const open = [
    ...endpoints.assess(facts, scope, calendar).findings.map((found) => toOpen('sentinelOne', found)),
    ...manual.inspect(manualFacts, model).findings.map((found) => toOpen('manualEntries', found)),
  ];
  const levelsAfter = new Map([
    ['sentinelOne', endpoints.levelsAfter(facts, calendar)],
    ['manualEntries', manual.levelsAfter(manualFacts, model)],
  ] as const);

  const readings = { ...others };
  for (const [source, levels] of levelsAfter)
    readings[source] = { ...levels?.(new Set(), NOW), arrivedAt: NOW.toISOString() };
  const fixes = open.filter(({ spell }) => spell.is_fixable);
  const hotel = {
    now: NOW,
    model,
    readings,
    open,
    quests: questsFor(fixes).map((each, id) => ({ ...each, id })),
    minutesOf: ({ source, criterion }) => minutes[criterion] ?? defaultMinutesOf(source, criterion),
  };
  return { hotel, fixes, project: createProjector(calendar, hotel, levelsAfter) };
}

/** A source with nothing to fix, which may impose a cap. */
export const quietReading = (cap = 100) => ({ measures: {}, figures: {}, cap, arrivedAt: NOW.toISOString() });

const FIXABLE = ['diskNotEncrypted', 'outOfDate', 'notResolved', ...RISK_LEVELS];
const FAULTS = ['disk', 'version', 'threat', 'entry', 'application', 'application', 'application'];

/** A hotel with up to `faults` fixes. The seed decides them, and its weights, minutes and quests. */
export function inventHotel(seed: number, { machines, faults }) {
  const dice = diceFor('hotel', String(seed));
  let rolls = 0;
  const roll = () => dice(rolls++);
  const upTo = (most) => 1 + Math.floor(roll() * most);
  const oneOf = (items) => items[upTo(items.length) - 1];

  const agents = Array.from({ length: machines }, (_, nth) => machine(`PC-${nth}`));
  const [applications, threats, entries] = [[], [], []];
  // Faults gather on a few machines, so that one application hides another.
  const troubled = agents.slice(0, Math.ceil(faults / 2));
  for (let nth = 0; nth < faults; nth++) {
    const [agent, fault] = [oneOf(troubled), oneOf(FAULTS)];
    if (fault === 'disk') agent.isEncrypted = false;
    else if (fault === 'version') agent.isUpToDate = false;
    else if (fault === 'threat' && threats.length < 12)
      threats.push(threat(`T-${nth}`, agent.id, oneOf([{}, { isMitigated: false }, RANSOMWARE, RANSOMWARE])));
    else if (fault === 'entry' && entries.length < 12) entries.push(upTo(30));
    else applications.push(application(agent.id, oneOf(RISK_LEVELS), `App ${nth}`));
  }

  const model = defaultModel();
  if (roll() < 0.3) {
    for (const criterion of model.sentinelOne.categories.flatMap(({ criteria }) => criteria))
      criterion.weight = roll() < 0.1 ? roll() : -roll();
  }
  const edited = roll() < 0.6 ? [...FIXABLE, ...entries.map((_, pid) => manualGroupCriterion(pid))] : [];
  const minutes = Object.fromEntries(edited.map((criterion) => [criterion, upTo(90)]));
  const others = roll() < 0.5 ? { threatSpikeLabs: quietReading(roll() < 0.2 ? 60 : 100) } : {};
  const questsFor = (fixes) => [
    ...Array.from({ length: upTo(4) - 1 }, () => criterionQuest(oneOf(FIXABLE), upTo(6))),
    ...(roll() < 0.3
      ? [
          campaignQuest(
            fixes.filter(() => roll() < 0.3).map(({ spell }) => spell.id),
            upTo(6),
          ),
        ]
      : []),
    ...(roll() < 0.3 ? [doneQuest(upTo(9))] : []),
  ];
  const invented = hotelWith({ agents, applications, threats, entries, model, minutes, others, questsFor });
  // Some are accepted as risks, or are in a task.
  return { ...invented, fixes: invented.fixes.filter(() => roll() > 0.5 / faults) };
}
