// The columns of an export.
import type { FindingGroup, Spell } from '#contract/calls/findings.ts';
import type { Property } from '#contract/calls/properties.ts';
import type { CsvField } from '#contract/csv.ts';
import { wordCriterion, type Translate } from '#contract/explanation-words.ts';
import { wordGroup } from '#contract/finding-groups.ts';
import type { FindingGrouping } from '#contract/finding-view.ts';
import { keysFor } from '#contract/kind-words.ts';
import { compareNames } from '#contract/names.ts';

export type Hotels = Map<number, Required<Pick<Property, 'code' | 'tags'>>>;

/** A column for each name of a tag, so that a spreadsheet can sort and pivot by it. */
function tagFields<Row>(hotels: Hotels, hotelOf: (row: Row) => number): CsvField<Row>[] {
  const tagsOf = new Map([...hotels].map(([pid, { tags }]) => [pid, new Map(Object.entries(tags))]));
  const names = new Set([...tagsOf.values()].flatMap((tags) => [...tags.keys()]));
  return [...names]
    .toSorted(compareNames)
    .map((name) => ({ title: name, value: (row) => tagsOf.get(hotelOf(row))?.get(name) }));
}

function wordDispute(t: Translate, { dispute }: Spell) {
  if (!dispute) return null;
  return dispute.status === 'upheld' ? t('disputes.kinds.accepted_risk') : t('fixes.disputed');
}

export const spellFields = (t: Translate, hotels: Hotels): CsvField<Spell>[] => [
  { title: t('common.id'), value: (row) => row.pid },
  { title: t('findings.fields.hotel'), value: (row) => row.hotel.name },
  { title: t('properties.fields.code'), value: (row) => hotels.get(row.hotel.pid)?.code },
  ...tagFields<Spell>(hotels, (row) => row.hotel.pid),
  { title: t('findings.fields.source'), value: (row) => t(`sources.${row.source}`) },
  { title: t('findings.fields.criterion'), value: (row) => wordCriterion(t, { ...row, name: row.subject }) },
  { title: t('findings.fields.subject'), value: (row) => row.subject },
  { title: t('fixes.detail'), value: (row) => row.detail },
  { title: t('fixes.count'), value: (row) => row.count },
  { title: t('findings.fields.severity'), value: (row) => t(`severities.${row.severity}`) },
  { title: t('fixes.since'), value: (row) => row.since },
  { title: t('findings.fields.opened'), value: (row) => row.opened_at },
  { title: t('findings.fields.due'), value: (row) => row.due_on },
  { title: t('findings.fields.closed'), value: (row) => row.closed_at },
  {
    title: t('findings.fields.closedAs'),
    value: (row) => row.closed_as && t(keysFor(row.source, `findings.closures.${row.closed_as}`)),
  },
  { title: t('findings.fields.acknowledgedBy'), value: (row) => row.acknowledged?.by },
  { title: t('findings.fields.acknowledgedAt'), value: (row) => row.acknowledged?.at },
  { title: t('acknowledgement.note'), value: (row) => row.acknowledged?.note },
  { title: t('findings.fields.dispute'), value: (row) => wordDispute(t, row) },
  { title: t('assign.assignee'), value: (row) => row.task?.assignee_name },
];

export function groupFields(t: Translate, by: FindingGrouping, hotels: Hotels): CsvField<FindingGroup>[] {
  const context: Record<FindingGrouping, CsvField<FindingGroup>[]> = {
    application: [],
    machine: [{ title: t('findings.fields.hotel'), value: (row) => row.hotel_name }],
    hotel: tagFields(hotels, (row) => row.filters.hotel ?? 0),
    criterion: [
      {
        title: t('findings.fields.source'),
        value: ({ filters: { source } }) => source && t(`sources.${source}`),
      },
    ],
  };
  return [
    { title: t(`findings.fields.${by}`), value: (row) => wordGroup(t, row) },
    ...context[by],
    { title: t('findings.title'), value: (row) => row.count },
    { title: t('findings.fields.urgent'), value: (row) => row.urgent },
    { title: t('findings.fields.overdue'), value: (row) => row.overdue },
    { title: t('findings.fields.hotels'), value: (row) => row.hotels },
  ];
}
