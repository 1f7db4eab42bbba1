import { RISK_LEVELS, type RiskLevel } from '#contract/calls/sentinelone.ts';
import type { HotelScope } from '#server/engine/assessor.ts';
import { fadeDay, type Assessment, type LevelsAfter, type SourceFinding } from '#server/engine/inspection.ts';
import type { MachineFacts } from '#server/engine/inventory.ts';
import type { Calendar } from '#server/platform/time/calendar.ts';
import { hotelSize } from '#server/scoring/curves.ts';
import { windowOf } from '#server/scoring/measures.ts';
import { closuresOf } from './closures.ts';
import {
  afterFixes,
  applicationKey,
  diskKey,
  outOfDateSince,
  threatKey,
  versionKey,
  type StoredAgent,
  type StoredFacts,
} from './corrections.ts';
import {
  classOf,
  isDormant,
  isLiveRansomware,
  isOutOfDate,
  levelsOf,
  LIVE_RANSOMWARE_CAP,
} from './levels.ts';

interface Context {
  calendar: Calendar;
  windowStart: Date;
  /** By the vendor's id. */
  siteIds: Map<string, number>;
}

const onMachine = ({ id, name, site }: StoredAgent, { siteIds }: Context) => ({
  siteId: siteIds.get(site),
  machine: id,
  subject: name,
});

const diskFindings = ({ agents }: StoredFacts, context: Context) =>
  agents
    .filter((agent) => !agent.isEncrypted)
    .map((agent): SourceFinding => ({
      key: diskKey(agent),
      criteria: ['diskNotEncrypted', 'diskEncrypted'],
      ...onMachine(agent, context),
      since: agent.unencryptedSince,
      effect: 'encrypted',
    }));

/** The key changes when an unseen agent turns out to be old too, yet the agent was out of date all along. */
function versionFindings({ agents }: StoredFacts, context: Context, open: HotelScope['openSpells']) {
  const openKeys = new Map(
    open.filter(({ criterion }) => criterion === 'outOfDate').map(({ machine, key }) => [machine, key]),
  );
  return agents
    .filter((agent) => isOutOfDate(agent, context.windowStart))
    .map((agent): SourceFinding => ({
      key: versionKey(agent),
      formerKey: openKeys.get(agent.id),
      criteria: ['outOfDate', 'upToDate'],
      ...onMachine(agent, context),
      since: outOfDateSince(agent),
      effect: 'updated',
    }));
}

const milderThan = (level: RiskLevel) => RISK_LEVELS.slice(RISK_LEVELS.indexOf(level) + 1);

/** A machine counts by its worst application, so removing one gains only the gap to the next worst. */
function applicationFindings({ agents, applications }: StoredFacts, context: Context): SourceFinding[] {
  const machines = new Map(agents.map((agent) => [agent.id, { agent, risks: new Array<number>() }]));
  for (const { agentId, riskLevel } of applications) {
    machines.get(agentId)?.risks.push(RISK_LEVELS.indexOf(riskLevel));
  }
  for (const { risks } of machines.values()) risks.sort((one, other) => one - other);

  return applications.flatMap((application): SourceFinding[] => {
    const machine = machines.get(application.agentId);
    if (!machine) return [];
    const [worst, next] = machine.risks;
    const isWorst = RISK_LEVELS.indexOf(application.riskLevel) === worst;
    return [
      {
        key: applicationKey(application),
        criteria: [application.riskLevel, ...milderThan(application.riskLevel)],
        ...onMachine(machine.agent, context),
        application: application.name,
        detail: application.name,
        since: application.detectedAt,
        effect: isWorst ? `leaves ${next}` : 'none',
      },
    ];
  });
}

function threatFindings({ agents, threats }: StoredFacts, { windowStart, calendar, siteIds }: Context) {
  const liveIds = new Set<string | null>(agents.map(({ id }) => id));
  return threats.flatMap((threat): SourceFinding[] => {
    const isRecent = threat.detectedAt >= windowStart;
    if (threat.isFalsePositive || (threat.isResolved && !isRecent)) return [];

    const threatClass = classOf(threat.classification);
    const event = {
      key: threatKey(threat),
      siteId: siteIds.get(threat.site),
      machine: threat.agentId ?? undefined,
      subject: threat.computer,
      detail: [threat.classification, threat.name].filter(Boolean).join(' · '),
      since: threat.detectedAt,
      ...(isRecent && { fadesOn: fadeDay(calendar.dayOf(threat.detectedAt)) }),
    };
    if (threat.isResolved) return [{ ...event, criteria: [threatClass] }];

    const liftsOn = liveIds.has(threat.agentId) ? undefined : event.fadesOn;
    const remedy = isLiveRansomware(threat, liveIds, windowStart)
      ? { effect: 'stopped', cap: { value: LIVE_RANSOMWARE_CAP, liftsOn } }
      : { effect: 'resolved' };
    const severity = threat.isMitigated ? undefined : 'urgent';
    return [{ ...event, ...remedy, severity, criteria: ['notResolved', threatClass] }];
  });
}

/** With no agent left the levels are held, so neither a fix nor time lifts a cap. Its cause is still shown. */
const heldCaps = (findings: SourceFinding[]) =>
  findings.flatMap(({ cap, effect: _effect, fadesOn: _fadesOn, ...finding }) =>
    cap ? [{ ...finding, cap: { value: cap.value } }] : [],
  );

const machineOf = (agent: StoredAgent, { windowStart }: Context): MachineFacts => ({
  machine: agent.id,
  name: agent.name,
  type: agent.type,
  system: agent.system,
  agent_version: agent.version,
  is_encrypted: agent.isEncrypted,
  is_up_to_date: !isOutOfDate(agent, windowStart),
  is_scanned: agent.isScanned !== false,
  is_dormant: isDormant(agent, windowStart),
});

export function assess(facts: StoredFacts, hotel: HotelScope, calendar: Calendar): Assessment {
  const { asOf, sites, openSpells } = hotel;
  const { first, last } = windowOf({ asOf, calendar });
  const siteIds = new Map(sites.map(({ id, externalId }) => [externalId, id]));
  const context = { calendar, windowStart: calendar.startOf(first), siteIds };
  const closureOf = closuresOf(facts, last);
  // A hotel with no agents has no data, rather than a perfect score.
  if (facts.agents.length === 0) return { findings: heldCaps(threatFindings(facts, context)), closureOf };

  return {
    levels: levelsOf(facts, { asOf, calendar, size: hotelSize(facts.agents.length) }),
    findings: [
      ...diskFindings(facts, context),
      ...versionFindings(facts, context, openSpells),
      ...applicationFindings(facts, context),
      ...threatFindings(facts, context),
    ],
    machines: facts.agents.map((agent) => machineOf(agent, context)),
    closureOf,
  };
}

export function levelsAfter(facts: StoredFacts, calendar: Calendar): LevelsAfter | undefined {
  if (facts.agents.length === 0) return undefined;
  const size = hotelSize(facts.agents.length);
  return (fixed, asOf) => levelsOf(afterFixes(facts, fixed, asOf), { asOf, calendar, size });
}
