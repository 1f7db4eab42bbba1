// The columns that a server with tags and statuses adds to the list of properties.
import { Badge, Checkbox, Group } from '@mantine/core';
import type { TFunction } from 'i18next';
import type { Property } from '#contract/calls/properties.ts';
import { parseTag, tagList } from '#contract/tags.ts';
import { DASH } from '#renderer/shared/format.ts';
import { describeTag, describeTags } from '#renderer/shared/hotels/tag-words.ts';
import type { Column } from '#renderer/shared/table/columns.ts';

export interface Ticking {
  ticked: number[];
  onChange: (ticked: number[]) => void;
}

export const tickColumn = (t: TFunction, { ticked, onChange }: Ticking): Column<Property> => ({
  key: 'ticked',
  title: t('bulkTags.tick'),
  width: 40,
  render: ({ pid, name }) => (
    <Checkbox
      size="xs"
      aria-label={t('bulkTags.tickHotel', { name })}
      checked={ticked.includes(pid)}
      onChange={({ currentTarget }) =>
        onChange(currentTarget.checked ? [...ticked, pid] : ticked.filter((other) => other !== pid))
      }
    />
  ),
});

export const tagsColumn = (t: TFunction): Column<Property> => ({
  key: 'tags',
  title: t('hotelTags.label'),
  value: ({ tags }) => describeTags(t, tagList(tags)),
  render: ({ tags = {} }) =>
    Object.keys(tags).length === 0 ? (
      DASH
    ) : (
      <Group gap={4} miw={0}>
        {tagList(tags).map((tag) => (
          <Badge key={tag} color="gray" tt="none" fw={500} title={describeTag(t, tag)}>
            {parseTag(tag).value}
          </Badge>
        ))}
      </Group>
    ),
  maxWidth: 240,
});

export const statusColumns = (t: TFunction): Column<Property>[] => [
  {
    key: 'status',
    title: t('hotelStatus.label'),
    value: ({ status = 'open' }) => t(`hotelStatus.names.${status}`),
    render: ({ status = 'open' }) =>
      status === 'open' ? (
        t('hotelStatus.names.open')
      ) : (
        <Badge
          color="gray"
          variant={status === 'sold' ? 'filled' : 'light'}
          miw="max-content"
          title={t(`hotelStatus.hints.${status}`)}
        >
          {t(`hotelStatus.names.${status}`)}
        </Badge>
      ),
  },
  {
    key: 'expected_machines',
    title: t('hotelForm.expectedMachines'),
    value: ({ expected_machines }) => expected_machines,
    isOnlyExported: true,
  },
];
