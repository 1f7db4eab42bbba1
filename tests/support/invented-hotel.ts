// Hotels for the planner, with no database. The facts are invented; levels, findings, quests and scores are the product's.
import { manualGroupCriterion } from '#contract/calls/manual-entries.ts';
import { NEW_CHECK } from '#contract/calls/own-sources.ts';
import { RISK_LEVELS } from '#contract/calls/sentinelone.ts';
import { catalogue } from '#contract/catalogue/index.ts';
import { checkId } from '#contract/catalogue/own-sources.ts';
import { findQuestCriterion, questCriteriaIn } from '#contract/catalogue/quests.ts';
import * as manual from '#server/connectors/manual-entries/findings.ts';
import { toCategory } from '#server/connectors/manual-entries/group-category.ts';
import { withSource } from '#server/connectors/own-sources/definition.ts';
import * as own from '#server/connectors/own-sources/levels.ts';
import * as endpoints from '#server/connectors/sentinelone/findings.ts';
import { factsOf } from '#server/engine/findings/rows.ts';
import { findingIdOf } from '#server/engine/findings/spells.ts';
import { minutesWith } from '#server/features/fixes/minutes.ts';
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

const OWN_SOURCE = 'custom:1';

/** An own source's check with its result, which names its faults unless it keeps counts only. */
export function ownCheck(pid, kind, failed, fields = {}) {
  const id = checkId({ kind, pid });
  const check = { ...NEW_CHECK, pid, id, name: id, kind, awareness: 10, total: failed + 5, ...fields };
  const faults = Array.from({ length: check.counts_only ? 0 : failed }, (_, nth) => ({
    key: `${id}:${nth}`,
    subject: `S-${nth}`,
    detail: '',
  }));
  const total = kind === 'share' ? check.total : null;
  return { ...check, result: { arrivedAt: daysAgo(1), failed, total, faults, mended: [] } };
}

const quest = (score, terms) => ({
  score,
  createdOn: TODAY,
  target: undefined,
  completion: undefined,
  ...terms,
});

export const criterionQuest = (criterion, score) =>
  quest(score, { target: questCriteriaIn(catalogue).find((each) => each.criterion.id === criterion) });

const checkQuest = ({ id }, score) =>
  quest(score, { target: findQuestCriterion({ api: OWN_SOURCE, value: id }) });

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
  const { checks = [], questsFor = () => [] } = given;
  const ownSource = {
    id: OWN_SOURCE,
    name: 'Own',
    api_scoring_weight: 30,
    stale_after_days: 45,
    checks,
  } as const;
  const model = withSource(given.model ?? defaultModel(), ownSource);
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
    size: 25,
    falsePositives: new Set<string>(),
    openSpells: [],
  };
  const results = new Map(checks.map(({ pid, result }) => [pid, result]));
  const open = [
    ...endpoints.assess(facts, scope, calendar).findings.map((found) => toOpen('sentinelOne', found)),
    ...manual.inspect(manualFacts, model).findings.map((found) => toOpen('manualEntries', found)),
    ...own.assess(ownSource, results, scope).findings.map((found) => toOpen(OWN_SOURCE, found)),
  ];
  const levelsAfter = new Map([
    ['sentinelOne', endpoints.levelsAfter(facts, calendar)],
    ['manualEntries', manual.levelsAfter(manualFacts, model)],
  ] as const);
  if (checks.length > 0)
    levelsAfter.set(OWN_SOURCE, (fixed) => own.levelsOf(ownSource, results, scope, fixed));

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
    minutesOf: minutesWith(
      open.flatMap(({ spell }) =>
        minutes[spell.criterion] ? { ...spell, minutes: minutes[spell.criterion] } : [],
      ),
    ),
  };
  return { hotel, fixes, project: createProjector(calendar, hotel, levelsAfter) };
}

/** A source with nothing to fix, which may impose a cap. */
export const quietReading = (cap = 100) => ({ measures: {}, figures: {}, cap, arrivedAt: NOW.toISOString() });

const FIXABLE = ['diskNotEncrypted', 'outOfDate', 'notResolved', ...RISK_LEVELS];
const FAULTS = ['disk', 'version', 'threat', 'entry', 'application', 'application', 'application'];

/** A hotel with up to `faults` fixes, and two for each of its own `checks`. The seed decides them, and its weights, minutes and quests. */
export function inventHotel(seed: number, { machines, faults, checks: checkCount = 0 }) {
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
  const checks = Array.from({ length: checkCount }, (_, nth) => {
    const counts_only = roll() < 0.4;
    const fields = {
      counts_only,
      awareness: upTo(30),
      weight: -roll(),
      severity: roll() < 0.15 ? 'urgent' : 'low',
    };
    return ownCheck(nth + 1, oneOf(['share', 'open']), upTo(counts_only ? 9 : 2), fields);
  });
  const questsFor = (fixes) => [
    ...checks.filter(() => roll() < 0.3).map((check) => checkQuest(check, upTo(6))),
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
  const invented = hotelWith({
    agents,
    applications,
    threats,
    entries,
    model,
    minutes,
    others,
    checks,
    questsFor,
  });
  // Some are accepted as risks, or are in a task.
  return { ...invented, fixes: invented.fixes.filter(() => roll() > 0.5 / faults) };
}
