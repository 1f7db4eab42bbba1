import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { importProperties, importUsers } from '#contract/calls/list-imports.ts';
import { send } from '../api/client.ts';
import { useFeature } from '../api/meta.ts';
import { useCan } from '../api/permissions.ts';
import { ImportButton } from './import-button.tsx';
import { ImportDialog } from './import-dialog.tsx';

interface Props {
  call: typeof importProperties | typeof importUsers;
  title: string;
  /** What the file should hold. */
  hint: string;
  /** More about the file, until the preview takes its place. */
  children?: ReactNode;
}

/** The button that adds many records to a list at once, where the server can and the user may. */
export function ImportRecords({ call, children, ...wording }: Props) {
  const { t } = useTranslation();
  const can = useCan();
  if (!useFeature('list-imports') || !can(call)) return null;

  return (
    <ImportButton label={t('listImports.open')}>
      {(onClose) => (
        <ImportDialog {...wording} upload={(body, query) => send(call, { body, query })} onClose={onClose}>
          {({ result }) => !result && children}
        </ImportDialog>
      )}
    </ImportButton>
  );
}
