import { Button } from '@mantine/core';
import { IconBuilding, IconPlus, IconTags } from '@tabler/icons-react';
import { useMemo, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useMatch, useNavigate } from 'react-router-dom';
import { importProperties } from '#contract/calls/list-imports.ts';
import {
  createProperty,
  deleteProperty,
  listProperties,
  type Property,
  updateProperty,
} from '#contract/calls/properties.ts';
import { tagProperties } from '#contract/calls/tags.ts';
import { useFeature } from '#renderer/shared/api/meta.ts';
import { useCan } from '#renderer/shared/api/permissions.ts';
import { AccessDenied } from '#renderer/shared/components/access-denied.tsx';
import { EditedRecord } from '#renderer/shared/components/edited-record.tsx';
import { Page } from '#renderer/shared/components/page.tsx';
import { SearchBox } from '#renderer/shared/components/search-box.tsx';
import { TagSelect } from '#renderer/shared/hotels/tag-select.tsx';
import { ImportRecords } from '#renderer/shared/imports/import-records.tsx';
import { PagedTable } from '#renderer/shared/table/paged-table.tsx';
import { usePagedList } from '#renderer/shared/table/use-paged-list.ts';
import { BulkTagDialog } from './bulk-tag-dialog.tsx';
import { DeletePropertyDialog } from './delete-property-dialog.tsx';
import { propertyColumns } from './property-columns.tsx';
import { PropertyForm } from './property-form.tsx';
import { useReadProperty } from './use-read-property.ts';

function EditProperty({ pid, onClose }: { pid: string; onClose: () => void }) {
  const { t } = useTranslation();
  const readProperty = useReadProperty();

  return (
    <EditedRecord title={t('properties.edit')} load={() => readProperty(pid)} onClose={onClose}>
      {(property) => <PropertyForm property={property} onClose={onClose} />}
    </EditedRecord>
  );
}

export function PropertiesPage() {
  const { t } = useTranslation();
  const can = useCan();
  const navigate = useNavigate();
  const isAdding = useMatch('/properties/new');
  const editedPid = useMatch('/properties/edit/:id')?.params.id;
  const [toDelete, setToDelete] = useState<Property>();
  const hasTags = useFeature('tags');
  const hasStatus = useFeature('hotel-status');
  const mayTag = hasTags && can(tagProperties);
  const [tag, setTag] = useState<string | null>(null);
  const [ticked, setTicked] = useState<number[]>([]);
  const [isTagging, setTagging] = useState(false);
  const closeForm = () => void navigate('/properties', { replace: true });

  const columns = useMemo(
    () =>
      propertyColumns(t, {
        hasTags,
        hasStatus,
        ticking: mayTag ? { ticked, onChange: setTicked } : undefined,
        onEdit: can(updateProperty) ? ({ pid }) => void navigate(`/properties/edit/${pid}`) : undefined,
        onDelete: can(deleteProperty) ? setToDelete : undefined,
      }),
    [t, can, navigate, hasTags, hasStatus, mayTag, ticked],
  );
  const list = usePagedList({
    call: listProperties,
    rows: (answer) => answer.properties,
    query: { tag: tag ?? undefined },
    columns,
  });

  if ((isAdding && !can(createProperty)) || (editedPid && !can(updateProperty)))
    return <AccessDenied to="/properties" />;

  const actions = (
    <>
      <SearchBox label={t('common.search')} onSearch={list.setSearch} />
      <TagSelect value={tag} onChange={setTag} w={200} />
      {mayTag && (
        <Button
          variant="default"
          leftSection={<IconTags size={16} aria-hidden />}
          disabled={!list.data?.total}
          onClick={() => setTagging(true)}
        >
          {ticked.length > 0 ? t('bulkTags.openTicked', { count: ticked.length }) : t('bulkTags.open')}
        </Button>
      )}
      <ImportRecords
        call={importProperties}
        title={t('listImports.propertiesTitle')}
        hint={t('listImports.propertiesHint')}
      />
      {can(createProperty) && (
        <Button
          leftSection={<IconPlus size={16} aria-hidden />}
          onClick={() => void navigate('/properties/new')}
        >
          {t('properties.add')}
        </Button>
      )}
    </>
  );

  return (
    <Page title={t('properties.title')} description={t('properties.description')} actions={actions}>
      <PagedTable
        list={list}
        label={t('properties.title')}
        rowKey={({ pid }) => pid}
        empty={{
          icon: IconBuilding,
          title: tag && !list.search ? t('hotelTags.noHotel') : t('properties.empty'),
          hint: !tag && can(createProperty) && t('properties.emptyHint'),
        }}
      />
      {isAdding && <PropertyForm onClose={closeForm} />}
      {editedPid && <EditProperty pid={editedPid} onClose={closeForm} />}
      {isTagging && (
        <BulkTagDialog
          list={list}
          ticked={ticked}
          onDone={() => {
            setTagging(false);
            setTicked([]);
          }}
          onClose={() => setTagging(false)}
        />
      )}
      {toDelete && (
        <DeletePropertyDialog
          property={toDelete}
          onClose={() => {
            setTicked(ticked.filter((pid) => pid !== toDelete.pid));
            setToDelete(undefined);
          }}
        />
      )}
    </Page>
  );
}
