import { Checkbox } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { importUsers, type importProperties, type ListImportResult } from '#contract/calls/list-imports.ts';
import { send } from '../api/client.ts';
import { useFeature } from '../api/meta.ts';
import { useCan } from '../api/permissions.ts';
import { ImportButton } from './import-button.tsx';
import { ImportDialog } from './import-dialog.tsx';
import { NewUserHotels } from './new-user-hotels.tsx';
import { TagColumnChoice, tagColumnQuery, type TagColumnChoices } from './tag-column-choice.tsx';
import { UpdatePreview } from './update-preview.tsx';

interface Props {
  call: typeof importProperties | typeof importUsers;
  title: string;
  /** What the file should hold. */
  hint: string;
  /** More about the file, until the preview takes its place. */
  children?: ReactNode;
}

const showUpdates = ({ updated = [] }: ListImportResult) => <UpdatePreview updates={updated} />;

function RecordsDialog({ call, children, ...dialog }: Props & { onClose: () => void }) {
  const { t } = useTranslation();
  const canUpdate = useFeature('list-updates');
  const [updates, setUpdates] = useState(false);
  const [hotels, setHotels] = useState<string[]>([]);
  const [tagColumns, setTagColumns] = useState<TagColumnChoices>(new Map());

  const isUsers = call === importUsers;
  const choices = canUpdate
    ? { update: String(updates), property_rights: hotels.join() || undefined, ...tagColumnQuery(tagColumns) }
    : {};

  return (
    <ImportDialog<ListImportResult>
      {...dialog}
      choices={choices}
      upload={(body, query, previewed) =>
        send(call, { body, query: { ...query, ...choices, fingerprint: previewed?.fingerprint } })
      }
      details={showUpdates}
    >
      {({ result }) => (
        <>
          {canUpdate && isUsers && <NewUserHotels value={hotels} onChange={setHotels} />}
          {canUpdate && (
            <Checkbox
              label={isUsers ? t('listImports.updateUsers') : t('listImports.updateProperties')}
              description={t('listImports.updateHint')}
              checked={updates}
              onChange={(event) => setUpdates(event.currentTarget.checked)}
            />
          )}
          <TagColumnChoice offered={result?.tag_columns} value={tagColumns} onChange={setTagColumns} />
          {!result && children}
        </>
      )}
    </ImportDialog>
  );
}

/** The button that adds or updates many records of a list at once, where the server can and the user may. */
export function ImportRecords(props: Props) {
  const { t } = useTranslation();
  const can = useCan();
  if (!useFeature('list-imports') || !can(props.call)) return null;

  return (
    <ImportButton label={t('listImports.open')}>
      {(onClose) => <RecordsDialog {...props} onClose={onClose} />}
    </ImportButton>
  );
}
