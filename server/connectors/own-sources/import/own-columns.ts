import type { OwnCheck } from '#contract/calls/own-sources.ts';
import { memoize } from '#contract/memoize.ts';
import { valueKey } from '#contract/wildcards.ts';
import { LONGEST_NAME, simplify, type Headings } from '#server/platform/imports/columns.ts';
import { yesOrNo } from '#server/platform/imports/values.ts';
import type { Layout, Verdict } from './layout.ts';

export const OWN_HEADINGS = {
  hotel: {
    aliases: [
      'hotel code',
      'code hôtel',
      'hotel name',
      'nom de l’hôtel',
      'property',
      'établissement',
      'site',
    ],
  },
  check: { required: true, aliases: ['check name', 'contrôle', 'vérification', 'criterion', 'critère'] },
  subject: {
    aliases: [
      'sujet',
      'person',
      'personne',
      'email',
      'user',
      'utilisateur',
      'machine',
      'host',
      'hôte',
      'device',
    ],
  },
  passed: { aliases: ['pass', 'réussi', 'réussis', 'result', 'résultat'] },
  total: { aliases: ['out of', 'effectif'] },
  id: { aliases: ['identifiant', 'reference'] },
  detail: { aliases: ['details', 'description'] },
} satisfies Headings;

const PASSED = new Set(['pass', 'passed', 'ok', 'complete', 'completed', 'réussi', 'terminé'].map(simplify));
const FAILED = new Set(
  ['fail', 'failed', 'ko', 'not passed', 'incomplete', 'not completed', 'échec', 'échoué', 'non réussi'].map(
    simplify,
  ),
);

export function plainVerdict(value: string): Verdict | undefined {
  const word = simplify(value);
  if (PASSED.has(word)) return 'passed';
  if (FAILED.has(word)) return 'failed';
  const isYes = yesOrNo(value);
  if (isYes === undefined) return undefined;
  return isYes ? 'passed' : 'failed';
}

/** Each row of an open check is a finding, so one that says it passed cannot be what was meant. */
const openVerdict = (value: string) =>
  value === '' || plainVerdict(value) === 'failed' ? 'failed' : undefined;

export function ownLayout(checks: OwnCheck[], { needsHotel = true } = {}): Layout {
  const byName = new Map(
    (['id', 'name'] as const).flatMap((field) => checks.map((check) => [valueKey(check[field]), [check]])),
  );
  const verdicts = { share: memoize(plainVerdict), open: memoize(openVerdict) };
  return {
    kind: 'columns',
    headings: { ...OWN_HEADINGS, hotel: { ...OWN_HEADINGS.hotel, required: needsHotel } },
    columns: {
      hotel: 'hotel',
      check: 'check',
      subject: 'subject',
      id: 'id',
      detail: 'detail',
      total: 'total',
    },
    hotels: [],
    checks,
    checksOf: memoize((value) => byName.get(valueKey(value.slice(0, LONGEST_NAME)))),
    passedColumn: () => 'passed',
    verdictOf: ({ kind }, value) => verdicts[kind](value),
  };
}
