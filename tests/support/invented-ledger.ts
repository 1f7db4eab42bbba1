import { diceFor, pick } from '#server/host/demo/dice.ts';
import { addDays, DAY_MS, type Calendar } from '#server/platform/time/calendar.ts';

const RISKS = ['critical', 'high', 'medium', 'low'];

/** `answers` is written by hand: the criteria under which a user expects to find it. */
const KINDS = [
  { criteria: ['diskNotEncrypted', 'diskEncrypted'], category: 'disk-encryption' },
  { criteria: RISKS, category: 'application-risk-level', application: 'Zip 100%' },
  { criteria: RISKS.slice(1), category: 'application-risk-level', application: 'Éditeur_PDF' },
  {
    criteria: ['notResolved', 'ransomware'],
    answers: ['notResolved', 'ransomware'],
    category: 'threats-category',
    detail: 'invoice.exe',
  },
  { criteria: ['ransomware'], category: 'threats-category', detail: 'old.exe' },
  { source: 'fortinet', criteria: ['critical'], category: 'logs-level', subject: 'Gate' },
  { source: 'dnsFilter', criteria: ['botnet'], category: 'threats', subject: 'Lobby' },
  { source: 'manualEntries', criteria: ['group-7'], category: 'group-7', subject: 'Badge policy' },
] as const;

const SEVERITIES = ['urgent', 'high', 'medium', 'low'] as const;
const DUE_DAYS = { urgent: 1, high: 7, medium: 30 };

/** Spells of every kind over 40 days. Many open or close within an hour of midnight, or at the same instant. */
export function inventSpells(count: number, hotelIds: [number, ...number[]], now: Date, calendar: Calendar) {
  const dice = diceFor('ledger');
  const today = calendar.dayOf(now);
  const instantOf = (age: number, roll: number) =>
    new Date(calendar.startOf(addDays(today, -age)).getTime() + pick([0, 1, DAY_MS / 2, DAY_MS - 1], roll));

  return Array.from({ length: count }, (_, nth) => {
    const kind: Partial<Record<string, unknown>> & (typeof KINDS)[number] = pick(KINDS, dice(nth, 0));
    const { source = 'sentinelOne', criteria, category, answers = [criteria[0]], application = null } = kind;
    const hotel = pick(hotelIds, dice(nth, 1));
    const desk = pick([2, 10], dice(nth, 2));
    const age = 3 + Math.floor(38 * dice(nth, 3));
    const opened_at = instantOf(age, dice(nth, 4));
    const closed_at =
      dice(nth, 5) < 0.5 ? instantOf(1 + Math.floor((age - 2) * dice(nth, 6)), dice(nth, 7)) : null;
    const gradeOf = (severity: (typeof SEVERITIES)[number]) => ({
      severity,
      due_on: severity === 'low' ? null : addDays(today, DUE_DAYS[severity] - age),
    });
    const regraded_at = !closed_at && dice(nth, 8) < 0.3 ? instantOf(2, 0) : null;
    const row = {
      id: nth + 1,
      property_id: hotel,
      source,
      key: `key-${nth + 1}`,
      criterion: criteria[0],
      criteria,
      subject: kind.subject ?? `PC-${desk}`,
      detail: kind.detail ?? application ?? '',
      machine: source === 'sentinelOne' ? `${hotel}.${desk}` : null,
      application,
      is_certain: false,
      ...gradeOf(pick(SEVERITIES, dice(nth, 9))),
      cap: kind.detail === 'invoice.exe' ? pick([40, 70, null], dice(nth, 10)) : null,
      regraded_at,
      earlier_grades: regraded_at && [{ ...gradeOf('urgent'), until: regraded_at }],
      opened_at,
      closed_at,
      closed_as: closed_at && 'fixed',
    };
    return { row, category, answers };
  });
}
