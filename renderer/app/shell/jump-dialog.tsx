import '@mantine/spotlight/styles.css';
import { Group, Text } from '@mantine/core';
import { createSpotlight, Spotlight } from '@mantine/spotlight';
import { IconSearch } from '@tabler/icons-react';
import { type KeyboardEvent, useEffect, useMemo, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useNavigate } from 'react-router-dom';
import { sourcesIn } from '#contract/catalogue/index.ts';
import { useFeature, useMeta } from '#renderer/shared/api/meta.ts';
import { useCan } from '#renderer/shared/api/permissions.ts';
import { wordError } from '#renderer/shared/api/problem.ts';
import { formatCount } from '#renderer/shared/format.ts';
import { useHotelList } from '#renderer/shared/hotels/hotel-list.ts';
import { isOffered } from '#renderer/shared/hotels/hotel-options.ts';
import { createFinder } from '#renderer/shared/search.ts';
import { useCatalogue } from '#renderer/shared/sources/own-sources.ts';
import {
  type Destination,
  hotelDestinations,
  machineDestinations,
  pageDestinations,
} from './destinations.ts';
import { useMachineSearch } from './use-machine-search.ts';

const MOST_SHOWN = 10;

const [store, dialog] = createSpotlight();

function useDestinations() {
  const { t } = useTranslation();
  const can = useCan();
  const { features } = useMeta();
  const catalogue = useCatalogue();
  const hotels = useHotelList({ withHidden: true });
  const find = useMemo(() => {
    const unsold = (hotels.data?.properties ?? []).filter(isOffered);
    const all = [...pageDestinations(t, can, features, sourcesIn(catalogue)), ...hotelDestinations(unsold)];
    return createFinder(all, ({ label, detail = '' }) => [label, detail]);
  }, [t, can, features, catalogue, hotels.data]);
  return { find, hotels };
}

function Choice({ destination, onChoose }: { destination: Destination; onChoose: () => void }) {
  const { label, detail, icon: Glyph } = destination;
  return (
    <Spotlight.Action onClick={onChoose}>
      <Group gap="sm" wrap="nowrap" w="100%">
        <Glyph size={18} stroke={1.6} style={{ flex: 'none' }} aria-hidden />
        {/* With a width of its own, a long name would widen the list and push the codes out of it. */}
        <Text span truncate flex={1} w={0} title={label}>
          {label}
        </Text>
        <Text span truncate maw="50%" size="xs" fw={600}>
          {detail}
        </Text>
      </Group>
    </Spotlight.Action>
  );
}

function Finder({ search }: { search: string }) {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const { find, hotels } = useDestinations();
  const hasMachines = useFeature('findings');
  const machineSearch = useMachineSearch(search, MOST_SHOWN);
  const known = find(search);
  const found = [...known, ...machineDestinations(machineSearch.machines)];
  const more = known.length + machineSearch.total - MOST_SHOWN;
  const placeholder = hasMachines ? t('jump.placeholderWithMachines') : t('jump.placeholder');

  function whyEmpty() {
    if (hotels.isPending || machineSearch.isPending) return t('states.loading');
    if (hotels.error || machineSearch.error) return t('jump.incomplete');
    return hasMachines ? t('jump.nothingWithMachines') : t('jump.nothing');
  }

  function go({ to }: Destination) {
    dialog.close();
    void navigate(to);
  }

  // Spotlight selects as keys are typed, which leaves nothing selected if an answer arrives later.
  function takeFirst({ key }: KeyboardEvent) {
    if (key === 'Enter' && store.getState().selected < 0 && found[0]) go(found[0]);
  }

  return (
    <>
      <Spotlight.Search
        aria-label={placeholder}
        placeholder={placeholder}
        leftSection={<IconSearch size={20} aria-hidden />}
        onKeyDown={takeFirst}
      />
      <Spotlight.ActionsList>
        {found.slice(0, MOST_SHOWN).map((destination) => (
          <Choice key={destination.to} destination={destination} onChoose={() => go(destination)} />
        ))}
        {found.length === 0 && <Spotlight.Empty>{whyEmpty()}</Spotlight.Empty>}
      </Spotlight.ActionsList>
      <Spotlight.Footer>
        {hotels.error && (
          <Text role="alert" size="xs" c="red">
            {t('jump.noHotels', { cause: wordError(hotels.error) })}
          </Text>
        )}
        {machineSearch.error && (
          <Text role="alert" size="xs" c="red">
            {t('jump.noMachines', { cause: wordError(machineSearch.error) })}
          </Text>
        )}
        <Group justify="space-between" gap="xs" c="dimmed" fz="xs">
          <span>{t('jump.keys')}</span>
          {more > 0 && t('jump.more', { number: formatCount(more) })}
        </Group>
      </Spotlight.Footer>
    </>
  );
}

/** Finds a hotel, a machine or a page. It opens each time `openings` rises. */
export function JumpDialog({ openings }: { openings: number }) {
  const { t } = useTranslation();
  const [search, setSearch] = useState('');
  useEffect(() => {
    if (openings > 0) dialog.open();
  }, [openings]);

  return (
    <Spotlight.Root
      store={store}
      shortcut={null}
      // Centred, the field would move as the list grows and shrinks.
      centered={false}
      overlayProps={{ backgroundOpacity: 0.45, blur: 0 }}
      query={search}
      onQueryChange={setSearch}
      attributes={{ content: { 'aria-label': t('jump.title') } }}
    >
      <Finder search={search} />
    </Spotlight.Root>
  );
}
