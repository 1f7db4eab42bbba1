import { Checkbox, Loader, Select } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import { type Site, updateSite } from '#contract/calls/sites.ts';
import { send } from '#renderer/shared/api/client.ts';
import { useFeature } from '#renderer/shared/api/meta.ts';
import { useUnsaved } from '#renderer/shared/api/use-unsaved.ts';
import { hotelFilter } from '#renderer/shared/hotels/hotel-options.ts';
import { useSave } from '../frame/use-save.ts';

/** No hotel has a blank name. */
const NO_HOTEL = ' ';

interface LinkProps {
  site: Site;
  /** Undefined until they have loaded. */
  hotelNames: string[] | undefined;
}

export function LinkSelect({ site, hotelNames }: LinkProps) {
  const { t } = useTranslation();
  const expected = useFeature('partial-edits') ? { link_to: site.link_to } : undefined;
  const link = useSave(
    (name: string) => send(updateSite, { params: { pid: site.pid }, body: { link_to: name, expected } }),
    {
      success: t('sites.linked'),
      failure: t('sites.linkFailed'),
    },
  );
  const current = site.link_to || NO_HOTEL;
  const names = [...new Set([NO_HOTEL, ...(hotelNames ?? []), current])];

  return (
    <Select
      // Remounted after a failure, or its text would go on showing the hotel that was refused.
      key={link.isError ? link.submittedAt : 0}
      aria-label={t('sites.linkOf', { site: site.name })}
      size="xs"
      miw={170}
      maw={360}
      data={names.map((value) => ({ value, label: value === NO_HOTEL ? t('sites.none') : value }))}
      value={current}
      onChange={(name) => name && name !== current && link.mutate(name === NO_HOTEL ? '' : name)}
      readOnly={link.isPending}
      disabled={hotelNames === undefined}
      rightSection={link.isPending ? <Loader size={14} /> : undefined}
      searchable
      selectFirstOptionOnChange
      filter={hotelFilter(() => undefined)}
      onFocus={(event) => event.currentTarget.select()}
      onClick={(event) => event.currentTarget.select()}
      nothingFoundMessage={t('hotels.noMatch')}
      styles={{
        input: { textOverflow: 'ellipsis', color: site.link_to ? undefined : 'var(--mantine-color-dimmed)' },
      }}
    />
  );
}

export function GuestMark({ site }: { site: Site }) {
  const { t } = useTranslation();
  const mark = useSave(
    (isGuest: boolean) => send(updateSite, { params: { pid: site.pid }, body: { is_guest: isGuest } }),
    { success: t('sites.guestUpdated'), failure: t('sites.guestFailed'), queues: true },
  );
  const [unsaved, setGuest] = useUnsaved(mark.mutateAsync);
  return (
    <Checkbox
      aria-label={t('sites.guestOf', { site: site.name })}
      size="xs"
      display="inline-block"
      style={{ verticalAlign: 'middle' }}
      checked={unsaved.at(-1) ?? site.is_guest === true}
      onChange={(event) => setGuest(event.currentTarget.checked)}
    />
  );
}
