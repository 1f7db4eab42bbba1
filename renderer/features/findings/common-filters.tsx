import { useTranslation } from 'react-i18next';
import { criteriaIn, isManual, SEVERITIES, sourceId } from '#contract/catalogue/index.ts';
import { wordCriterion } from '#contract/explanation-words.ts';
import { wordError } from '#renderer/shared/api/problem.ts';
import { hotelFilter } from '#renderer/shared/hotels/hotel-options.ts';
import { TagSelect } from '#renderer/shared/hotels/tag-select.tsx';
import { Choice } from './choice.tsx';
import { useHotels, useManualEntries } from './use-names.ts';
import { useSourceOptions } from './use-source-options.ts';
import type { ViewProps } from './view.ts';

function HotelFilter({ view, change }: ViewProps) {
  const { data, error } = useHotels();
  const hotels = new Map(data?.properties.map((hotel) => [String(hotel.pid), hotel]));
  return (
    <Choice
      name="hotel"
      searchable
      data={[...hotels].map(([value, { name }]) => ({ value, label: name }))}
      filter={hotelFilter((value) => hotels.get(value)?.code)}
      error={error && wordError(error)}
      value={view.hotel?.toString()}
      onChange={(pid) => change({ hotel: pid ? Number(pid) : undefined })}
    />
  );
}

/** Two sources may use one id, so a choice sets both. */
function CriterionFilter({ view, change }: ViewProps) {
  const { t } = useTranslation();
  const manual = useManualEntries();
  const { sources, marked } = useSourceOptions(view);
  const options = sources.map(([source, entry]) => {
    const criteria = isManual(source) ? manual : criteriaIn(entry).filter(({ opposite }) => !opposite);
    const items = criteria.map(({ id, ...named }) => ({
      value: `${source} ${id}`,
      label: marked(wordCriterion(t, { ...named, source, criterion: id }), source, id),
    }));
    return { group: marked(t(`sources.${source}`), source), items };
  });

  function choose(value: string | undefined) {
    const [source, criterion] = value?.split(' ') ?? [];
    change({ source: sourceId.safeParse(source).data, criterion, category: undefined });
  }
  const value = view.criterion && `${view.source} ${view.criterion}`;
  const isListed = options.some(({ items }) => items.some((item) => item.value === value));
  return (
    <Choice
      name="criterion"
      searchable
      data={options}
      value={isListed ? value : undefined}
      onChange={choose}
    />
  );
}

/** The filters that most questions need. */
export function CommonFilters({ view, change }: ViewProps) {
  const { t } = useTranslation();
  return (
    <>
      <TagSelect
        w="auto"
        value={view.tag?.[0] ?? null}
        onChange={(tag) => change({ tag: tag ? [tag] : undefined })}
      />
      <HotelFilter view={view} change={change} />
      <CriterionFilter view={view} change={change} />
      <Choice
        name="severity"
        data={SEVERITIES.map((value) => ({ value, label: t(`severities.${value}`) }))}
        value={view.severity}
        onChange={(value) => change({ severity: SEVERITIES.find((known) => known === value) })}
      />
    </>
  );
}
