import { Badge, VisuallyHidden } from '@mantine/core';
import { IconEye, IconEyeOff, IconPencil, IconTrash } from '@tabler/icons-react';
import type { TFunction } from 'i18next';
import type { Property } from '#contract/calls/properties.ts';
import { IconButton } from '#renderer/shared/components/icon-button.tsx';
import { HotelName } from '#renderer/shared/hotels/hotel-name.tsx';
import type { Column } from '#renderer/shared/table/columns.ts';
import { actionsColumn } from '#renderer/shared/table/row-actions.tsx';
import { statusColumns, tagsColumn, tickColumn, type Ticking } from './tag-columns.tsx';

const SWATCH = { width: 18, height: 18, borderRadius: 4, border: '1px solid var(--app-border)' };

/** A handler that is left out has no button. */
interface Options {
  hasTags: boolean;
  hasStatus: boolean;
  ticking?: Ticking;
  onEdit?: (property: Property) => void;
  onDelete?: (property: Property) => void;
}

export function propertyColumns(t: TFunction, options: Options): Column<Property>[] {
  const { hasTags, hasStatus, ticking, onEdit, onDelete } = options;
  const visibility = ({ is_visible }: Property) => (is_visible ? t('common.yes') : t('common.no'));
  // In a small window, tags and statuses matter more than ids and colors.
  const visibleFrom = hasTags || hasStatus ? 'lg' : undefined;
  const columns: Column<Property>[] = [
    ...(ticking ? [tickColumn(t, ticking)] : []),
    { key: 'pid', title: t('common.id'), value: ({ pid }) => pid, width: 64, visibleFrom },
    { key: 'code', title: t('properties.fields.code'), value: ({ code }) => code, maxWidth: 100 },
    {
      key: 'name',
      title: t('properties.fields.name'),
      value: ({ name }) => name,
      render: ({ name, thumbnail }) => <HotelName name={name} thumbnail={thumbnail} />,
      maxWidth: 340,
    },
    {
      key: 'color',
      title: t('properties.fields.color'),
      value: ({ color }) => color,
      visibleFrom,
      render: ({ color }) => (
        <div title={color} style={{ ...SWATCH, backgroundColor: color }}>
          <VisuallyHidden>{color}</VisuallyHidden>
        </div>
      ),
    },
    {
      key: 'address',
      title: t('properties.fields.address'),
      value: ({ address }) => address,
      maxWidth: visibleFrom ? 260 : 320,
    },
    {
      key: 'administrators',
      title: t('properties.fields.administrators'),
      value: ({ administrators }) => administrators,
      align: 'center',
    },
    {
      key: 'is_visible',
      title: t('properties.fields.visible'),
      value: visibility,
      render: (property) => (
        <Badge
          color={property.is_visible ? 'green' : 'gray'}
          leftSection={
            property.is_visible ? <IconEye size={13} aria-hidden /> : <IconEyeOff size={13} aria-hidden />
          }
        >
          {visibility(property)}
        </Badge>
      ),
    },
    ...(hasTags ? [tagsColumn(t)] : []),
    ...(hasStatus ? statusColumns(t) : []),
  ];
  if (!onEdit && !onDelete) return columns;

  const actions = actionsColumn<Property>(t('common.actions'), (property) => (
    <>
      {onEdit && <IconButton label={t('common.edit')} icon={IconPencil} onClick={() => onEdit(property)} />}
      {onDelete && (
        <IconButton label={t('common.delete')} icon={IconTrash} onClick={() => onDelete(property)} />
      )}
    </>
  ));
  return [...columns, actions];
}
