// How a finding becomes a spell, and how a spell follows its finding. No I/O.
import type { DueDays } from '#contract/calls/finding-settings.ts';
import { severityOf, type SourceId } from '#contract/catalogue/index.ts';
import type { SourceFinding, SpellFacts } from '#server/engine/inspection.ts';
import type { Calendar } from '#server/platform/time/calendar.ts';
import { dueOn } from './due-dates.ts';
import type { OpenSpell } from './tables.ts';

export interface LedgerContext {
  source: SourceId;
  at: Date;
  calendar: Calendar;
  dueDays: DueDays;
  /** The ledger is being filled for the first time, so a spell opens when its fault began. */
  isFirstFill?: boolean;
  /** The criteria to leave out. By default all the harmless ones. */
  unrecorded?: string[];
}

export function factsOf(
  finding: SourceFinding,
  { source, calendar }: Pick<LedgerContext, 'source' | 'calendar'>,
): SpellFacts {
  const { criteria, since, cap } = finding;
  return {
    key: finding.key,
    site_id: finding.siteId ?? null,
    criterion: criteria[0],
    criteria,
    subject: finding.subject,
    detail: finding.detail ?? '',
    machine: finding.machine ?? null,
    application: finding.application ?? null,
    count: finding.count ?? null,
    since: since instanceof Date ? calendar.dayOf(since) : since,
    fades_on: finding.fadesOn ?? null,
    cap: cap?.value ?? null,
    cap_lifts_on: cap?.liftsOn ?? null,
    effect: finding.effect ?? null,
    is_certain: finding.isCertain ?? false,
    severity: cap ? 'urgent' : (finding.severity ?? severityOf(source, criteria[0])),
  };
}

function openedAt({ since }: SourceFinding, { at, calendar, isFirstFill }: LedgerContext): Date {
  if (!isFirstFill || since === null) return at;
  const began = since instanceof Date ? since : calendar.startOf(since);
  return began < at ? began : at;
}

export function openSpell(finding: SourceFinding, context: LedgerContext): OpenSpell {
  const spell = {
    ...factsOf(finding, context),
    is_held: false,
    opened_at: openedAt(finding, context),
    regraded_at: null,
    earlier_grades: null,
  };
  return { ...spell, due_on: dueOn(spell, context.dueDays, context.calendar) };
}

function isUpToDate(spell: OpenSpell, facts: SpellFacts): boolean {
  const isSame = (field: keyof SpellFacts) =>
    field === 'criteria' ? spell.criteria.join() === facts.criteria.join() : spell[field] === facts[field];
  return !spell.is_held && (Object.keys(facts) as (keyof SpellFacts)[]).every(isSame);
}

/** The spell with what its source now says. Undefined if that is nothing new. */
export function updateSpell<Spell extends OpenSpell>(
  spell: Spell,
  finding: SourceFinding,
  context: LedgerContext,
): Spell | undefined {
  const facts = factsOf(finding, context);
  if (isUpToDate(spell, facts)) return undefined;

  const updated = { ...spell, ...facts, is_held: false };
  if (facts.severity === spell.severity) return updated;

  const { at, dueDays, calendar } = context;
  const ended = { severity: spell.severity, due_on: spell.due_on, until: at.toISOString() };
  const regraded = { ...updated, regraded_at: at, earlier_grades: [...(spell.earlier_grades ?? []), ended] };
  return { ...regraded, due_on: dueOn(regraded, dueDays, calendar) };
}
