import { Stack, Text } from '@mantine/core';
import type { KeyboardEvent } from 'react';
import { useTranslation } from 'react-i18next';
import type { OwnSource } from '#contract/calls/own-sources.ts';
import { wordProblem } from '#renderer/shared/api/problem.ts';
import { Checking } from '#renderer/shared/imports/checking.tsx';
import { EncodingChoice } from '#renderer/shared/imports/encoding-choice.tsx';
import { encodingOf, isEncodingNote } from '#renderer/shared/imports/encoding.ts';
import { FileChoice } from '#renderer/shared/imports/file-choice.tsx';
import { FileDrop } from '#renderer/shared/imports/file-drop.tsx';
import { toast } from '#renderer/shared/toast.tsx';
import { GuardedForm } from '../guarded-form.tsx';
import { FileProblem } from './file-problem.tsx';
import { FileScope } from './file-scope.tsx';
import classes from './import.module.css';
import { MappingForm } from './mapping-form.tsx';
import { isImportable } from './outcome.ts';
import { ResultsPreview } from './results-preview.tsx';
import { useResultsImport } from './use-results-import.ts';

/** Enter picks a great many options here, and one too many must not start the import. */
function keepEnterInField(event: KeyboardEvent) {
  if (event.key === 'Enter' && event.target instanceof HTMLInputElement) event.preventDefault();
}

interface Props {
  source: OwnSource;
  dropped: File | undefined;
  onClose: () => void;
}

export function ResultsDialog({ source, dropped, onClose }: Props) {
  const { t } = useTranslation();
  const state = useResultsImport(source, dropped, ({ imported }) => {
    toast.success(t('imports.done', { count: imported }));
    onClose();
  });
  const { file, choices, inspection, mapping, dryRun, commit, choose, chooseFile } = state;
  const { previewed } = dryRun;
  const notes = inspection.data?.notes;
  const { encoding, offersEncoding } = encodingOf(choices.encoding, notes, inspection.error);
  const spelling = !previewed && notes?.find(isEncodingNote);

  return (
    <GuardedForm
      title={t('ownImport.title', { name: source.name })}
      size={mapping ? '70rem' : 'lg'}
      submitLabel={t('imports.import')}
      canSubmit={previewed !== undefined && !dryRun.isBehind && isImportable(previewed)}
      action={commit}
      isEdited={state.isEdited}
      onSubmit={() => previewed && commit.mutate(previewed.upload)}
      onClose={onClose}
    >
      <FileDrop onDrop={(next) => commit.isPending || chooseFile(next)} />
      <div className={mapping && classes.sides}>
        <Stack gap="md" inert={commit.isPending} onKeyDown={keepEnterInField}>
          <FileChoice
            hint={mapping ? undefined : t('ownImport.hint')}
            disabled={commit.isPending}
            value={file?.file ?? null}
            onChange={chooseFile}
          />
          {offersEncoding && (
            <EncodingChoice value={encoding} onChange={(named) => choose({ encoding: named })} />
          )}
          {spelling && <Text size="sm">{wordProblem(spelling)}</Text>}
          {inspection.isFetching && <Checking />}
          {inspection.error && <FileProblem error={inspection.error} onRetry={inspection.refetch} />}
          {inspection.data && mapping && (
            <>
              <MappingForm
                key={file?.id}
                checks={source.checks}
                inspection={inspection.data}
                previewed={previewed}
                mapping={mapping}
                hotel={choices.hotel}
                onChange={state.editMapping}
                onHotelChange={(hotel) => choose({ hotel })}
              />
              {state.replacesMapping && <Text size="sm">{t('ownImport.replaces')}</Text>}
              <FileScope canCoverAll={state.canCoverAll} choices={choices} onChange={choose} />
            </>
          )}
        </Stack>
        {mapping && <ResultsPreview checks={source.checks} lack={state.lack} dryRun={dryRun} />}
      </div>
    </GuardedForm>
  );
}
