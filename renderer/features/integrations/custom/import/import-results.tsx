import { useTranslation } from 'react-i18next';
import { importOwnResults } from '#contract/calls/own-imports.ts';
import type { OwnSource } from '#contract/calls/own-sources.ts';
import { send } from '#renderer/shared/api/client.ts';
import { useCan } from '#renderer/shared/api/permissions.ts';
import { ImportButton } from '#renderer/shared/imports/import-button.tsx';
import { ImportDialog } from '#renderer/shared/imports/import-dialog.tsx';

export function ImportResults({ source }: { source: OwnSource }) {
  const { t } = useTranslation();
  const can = useCan();
  if (!can(importOwnResults)) return null;
  return (
    <ImportButton label={t('ownImport.open')}>
      {(onClose) => (
        <ImportDialog
          title={t('ownImport.open')}
          hint={t('ownImport.hint')}
          upload={(body, query) => send(importOwnResults, { params: { pid: source.pid }, body, query })}
          onClose={onClose}
        />
      )}
    </ImportButton>
  );
}
