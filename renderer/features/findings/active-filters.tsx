import { Button, Group } from '@mantine/core';
import { IconX } from '@tabler/icons-react';
import { useTranslation } from 'react-i18next';
import { criteriaIn, entriesIn, isManual } from '#contract/catalogue/index.ts';
import { wordCriterion } from '#contract/explanation-words.ts';
import type { FindingView } from '#contract/finding-view.ts';
import { parseTag } from '#contract/tags.ts';
import { formatDate } from '#renderer/shared/format.ts';
import { useCatalogue } from '#renderer/shared/sources/own-sources.ts';
import classes from './findings.module.css';
import { useHotels, useManualEntries, useSubjectName } from './use-names.ts';
import type { ViewChange, ViewProps } from './view.ts';

interface ActiveFilter {
  label: string;
  removal: ViewChange;
}

/** Every filter has its words here, even one that only a link can set, so none narrows the list unseen. */
function useActiveFilters(view: FindingView): ActiveFilter[] {
  const { t } = useTranslation();
  const hotels = useHotels().data?.properties;
  const entries = useManualEntries();
  const machineName = useSubjectName(view.machine ? { machine: view.machine } : undefined);
  const entry = view.source && isManual(view.source) && view.criterion;
  const pastEntryName = useSubjectName(entry ? { criterion: entry } : undefined);

  const inView = entriesIn(useCatalogue({ withDeleted: true })).filter(
    ([source]) => !view.source || source === view.source,
  );
  const entryName = (id: string) => entries.find((entry) => entry.id === id)?.name ?? pastEntryName ?? id;
  function criterionName(criterion: string) {
    const sources = inView.filter(([, listed]) => criteriaIn(listed).some(({ id }) => id === criterion));
    return (
      sources.map(([source]) => wordCriterion(t, { source, criterion })).join(', ') || entryName(criterion)
    );
  }
  function categoryName(category: string) {
    const [source] = inView.find(([, { categories }]) => categories.some(({ id }) => id === category)) ?? [];
    return source ? t(`categories.${source}.${category}`) : entryName(category);
  }
  const named = (field: string, value: string) =>
    t('tagSelect.tag', { name: t(`findings.fields.${field}`), value });

  const { hotel, source, category, criterion, severity, status, as_of, overdue, min_age, max_age } = view;
  const { kind, opened_from, opened_to, closed_from, closed_to, closed_as, on_time } = view;
  const labels: Record<Exclude<keyof FindingView, 'by' | 'sort' | 'search' | 'tag'>, unknown> = {
    hotel: hotel && named('hotel', hotels?.find(({ pid }) => pid === hotel)?.name ?? String(hotel)),
    machine: view.machine && named('machine', machineName ?? view.machine),
    application: view.application && named('application', view.application),
    source: source && named('source', t(`sources.${source}`)),
    category: category && named('category', categoryName(category)),
    criterion: criterion && named('criterion', criterionName(criterion)),
    severity: severity && named('severity', t(`severities.${severity}`)),
    status: status && status !== 'open' && named('status', t(`findings.statuses.${status}`)),
    as_of: as_of && t('findings.filters.asOf', { day: formatDate(as_of) }),
    overdue: overdue !== undefined && t(overdue ? 'findings.fields.overdue' : 'findings.filters.notOverdue'),
    min_age: min_age !== undefined && named('age', t('findings.filters.minAge', { count: min_age })),
    max_age: max_age !== undefined && named('age', t('findings.filters.maxAge', { count: max_age })),
    kind: kind && t(`findings.filters.kinds.${kind}`),
    opened_from: opened_from && t('findings.filters.openedFrom', { day: formatDate(opened_from) }),
    opened_to: opened_to && t('findings.filters.openedTo', { day: formatDate(opened_to) }),
    closed_from: closed_from && t('findings.filters.closedFrom', { day: formatDate(closed_from) }),
    closed_to: closed_to && t('findings.filters.closedTo', { day: formatDate(closed_to) }),
    closed_as: closed_as && named('closedAs', t(`findings.closures.${closed_as}`)),
    on_time: on_time !== undefined && t(on_time ? 'findings.filters.onTime' : 'findings.filters.late'),
  };

  const tags = [...new Set(view.tag)];
  return [
    ...tags.map((tag) => ({
      label: t('tagSelect.tag', parseTag(tag)),
      removal: { tag: tags.filter((other) => other !== tag) },
    })),
    ...Object.entries(labels).flatMap(([name, label]) =>
      typeof label === 'string' ? [{ label, removal: { [name]: undefined } }] : [],
    ),
  ];
}

export function ActiveFilters({ view, change }: ViewProps) {
  const { t } = useTranslation();
  const filters = useActiveFilters(view);
  if (filters.length === 0) return null;

  const everything = Object.assign({}, ...filters.map(({ removal }) => removal)) as ViewChange;

  return (
    <Group gap={6} component="section" aria-label={t('findings.filters.active')}>
      {filters.map(({ label, removal }) => (
        <Button
          key={label}
          size="compact-sm"
          variant="light"
          radius="xl"
          className={classes.chip}
          aria-label={t('findings.filters.remove', { name: label })}
          rightSection={<IconX size={13} aria-hidden />}
          onClick={() => change(removal)}
        >
          {label}
        </Button>
      ))}
      <Button
        size="compact-sm"
        variant="subtle"
        color="gray"
        onClick={() => change({ ...everything, tag: undefined, search: undefined })}
      >
        {t('findings.filters.clear')}
      </Button>
    </Group>
  );
}
