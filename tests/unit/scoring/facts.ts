import * as dnsFilter from '#server/connectors/dnsfilter/levels.ts';
import * as fortinet from '#server/connectors/fortinet/levels.ts';
import * as sentinelOne from '#server/connectors/sentinelone/levels.ts';
import * as threatSpikeLabs from '#server/connectors/threatspikelabs/levels.ts';
import { addDays, createCalendar, DAY_MS } from '#server/platform/time/calendar.ts';
import { hotelSize } from '#server/scoring/curves.ts';
import { defaultModel } from '#server/scoring/default-model.ts';

export const AS_OF = new Date('2026-03-31T12:00:00Z');
export const daysAgo = (days) => new Date(AS_OF.getTime() - days * DAY_MS);
export const dayAged = (age) => addDays('2026-03-31', -age);
export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

export const agent = (id, fields = {}) => ({
  id: String(id),
  isEncrypted: true,
  isUpToDate: true,
  lastActiveAt: AS_OF,
  hasPendingActions: false,
  ...fields,
});

export const application = (agentId, riskLevel) => ({ agentId: String(agentId), name: 'Reader', riskLevel });

export const threat = (classification, age, fields = {}) => ({
  id: 'threat',
  agentId: '0',
  classification,
  detectedAt: daysAgo(age),
  isResolved: false,
  isMitigated: false,
  isFalsePositive: false,
  ...fields,
});

export const firewallDay = (age, fields = {}) => ({
  siteId: 1,
  day: dayAged(age),
  alert: 0,
  critical: 0,
  error: 0,
  warning: 0,
  ...fields,
});

export const trafficDay = (age, fields = {}) => ({
  siteId: 1,
  day: dayAged(age),
  requests: 10_000,
  blocked: 0,
  policy: 0,
  ...Object.fromEntries(dnsFilter.THREAT_CATEGORIES.map((category) => [category, 0])),
  ...fields,
});

export const incident = (type, age, fields = {}) => ({
  id: 'incident',
  type,
  occurredAt: daysAgo(age),
  isFalsePositive: false,
  ...fields,
});

const groupId = (pid: number) => `group-${pid}`;

/** The levels of each source that `facts` has something for. */
export function levelsOf(facts, { timeZone = 'UTC', asOf = AS_OF } = {}) {
  const { agents, applications = [], threats = [], firewallDays, traffic, incidents, groups } = facts;
  const context = { asOf, calendar: createCalendar(timeZone), size: hotelSize(agents?.length) };
  const firstTrafficDay = facts.firstTrafficDay ?? dayAged(400);
  const toggles = groups?.map(({ pid, isOn }) => [groupId(pid), { level: +isOn, count: +isOn, of: 1 }]);
  return {
    ...(agents && { sentinelOne: sentinelOne.levelsOf({ agents, applications, threats }, context) }),
    ...(firewallDays && { fortinet: fortinet.levelsOf({ firewallDays }, context) }),
    ...(traffic && { dnsFilter: dnsFilter.levelsOf({ traffic, firstTrafficDay }, context) }),
    ...(incidents && { threatSpikeLabs: threatSpikeLabs.levelsOf({ incidents }, context) }),
    ...(groups && { manualEntries: { measures: Object.fromEntries(toggles), cap: 100 } }),
  };
}

/** The default model, with a category for each manual group. */
export function modelOf({ groups = [] }) {
  const model = defaultModel();
  model.manualEntries.categories = groups.map(({ pid, values, deducts }) => ({
    id: groupId(pid),
    awareness: values[0],
    compliance: values[1],
    experience: values[2],
    criteria: [{ id: groupId(pid), weight: deducts ? -1 : 1 }],
  }));
  return model;
}
