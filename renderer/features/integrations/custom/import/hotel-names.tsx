import { Button, Checkbox, Group, Text, TextInput } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { valueKey } from '#contract/wildcards.ts';
import type { Hotel } from '#renderer/shared/hotels/hotel-options.ts';
import { matchesSearch } from '#renderer/shared/search.ts';
import { AnswerList } from './answer-list.tsx';
import { HotelNameRow } from './hotel-name-row.tsx';
import { columnOf, type Target, withHotels } from './mapping.ts';
import { PatternField } from './pattern-field.tsx';
import type { QuestionProps } from './question.tsx';
import { arrangeNames, type HotelName, namesOf, patternOf } from './questions.ts';

const SEARCHED_FROM = 13;

/** Which of the tool's names is which hotel. A suggestion counts only once it is ticked or accepted. */
export function HotelNames({
  hotels,
  columns,
  mapping,
  result,
  onChange,
}: QuestionProps & { hotels: Hotel[] }) {
  const { t } = useTranslation();
  const [touched, setTouched] = useState<HotelName[]>([]);
  const [groupsAddresses, setGroupsAddresses] = useState(true);
  const [showsSettled, { toggle }] = useDisclosure();
  const [search, setSearch] = useState('');

  const unknown = result?.unknown_hotels ?? [];
  const hasAddresses = columnOf(columns, mapping.hotel_column)?.values.some(({ value }) => patternOf(value));
  const answers = new Map(mapping.hotels.map(({ name, pid }) => [valueKey(name), pid]));
  const { asked, typed, settled } = arrangeNames(namesOf(unknown, groupsAddresses), touched, mapping.hotels);
  const found = (names: HotelName[]) => names.filter(({ name }) => matchesSearch(search, [name]));
  const open = found(asked).filter(({ name }) => !answers.has(valueKey(name)));
  const suggested = open.flatMap(({ name, suggestion }) => (suggestion ? { name, pid: suggestion.pid } : []));
  const skipped = open.map(({ name }) => ({ name, pid: null }));

  const touch = (item: HotelName) =>
    setTouched([...touched.filter(({ name }) => valueKey(name) !== valueKey(item.name)), item]);

  function answer(item: HotelName, pid: Target) {
    if (asked.includes(item)) touch(item);
    onChange(withHotels(mapping, [{ name: item.name, pid }]));
  }

  const row = (item: HotelName) => (
    <HotelNameRow
      key={item.name}
      {...item}
      hotels={hotels}
      value={answers.get(valueKey(item.name))}
      onChange={(pid) => answer(item, pid)}
    />
  );

  return (
    <>
      {asked.length > 0 && <Text size="sm">{t('ownImport.hotels.unknown')}</Text>}
      {asked.length > 0 && hasAddresses && (
        <Checkbox
          size="xs"
          label={t('ownImport.hotels.group')}
          checked={groupsAddresses}
          onChange={(event) => setGroupsAddresses(event.currentTarget.checked)}
        />
      )}
      {(search || asked.length + (showsSettled ? settled.length : 0) >= SEARCHED_FROM) && (
        <TextInput
          type="search"
          size="xs"
          aria-label={t('ownImport.hotels.search')}
          placeholder={t('ownImport.hotels.search')}
          value={search}
          onChange={(event) => setSearch(event.currentTarget.value)}
        />
      )}
      {asked.length > 0 && <AnswerList items={found(asked)}>{row}</AnswerList>}
      {typed.length > 0 && <div>{typed.map(row)}</div>}
      <Group gap={4} data-row>
        {suggested.length > 1 && (
          <Button variant="light" size="compact-sm" onClick={() => onChange(withHotels(mapping, suggested))}>
            {t('ownImport.hotels.acceptAll', { count: suggested.length })}
          </Button>
        )}
        {skipped.length > 1 && (
          <Button variant="subtle" size="compact-sm" onClick={() => onChange(withHotels(mapping, skipped))}>
            {t('ownImport.hotels.skipAll', { count: skipped.length })}
          </Button>
        )}
        {settled.length > 0 && (
          <Button variant="subtle" size="compact-sm" aria-expanded={showsSettled} onClick={toggle}>
            {t('ownImport.hotels.settled', { count: settled.length })}
          </Button>
        )}
        <PatternField onAdd={(name) => touch({ name })} />
      </Group>
      {showsSettled && <AnswerList items={found(settled)}>{row}</AnswerList>}
    </>
  );
}
