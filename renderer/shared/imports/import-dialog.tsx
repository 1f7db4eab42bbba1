import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { LARGEST_TABLE_BYTES, type ImportResult } from '#contract/calls/imports.ts';
import { FormModal } from '../components/form-modal.tsx';
import { toast } from '../toast.tsx';
import { Checking } from './checking.tsx';
import { DateOrderChoice } from './date-order-choice.tsx';
import { EncodingChoice } from './encoding-choice.tsx';
import { FileChoice } from './file-choice.tsx';
import { ImportPreview, rejectedCountOf } from './import-preview.tsx';
import { useImport, type ImportOptions } from './use-import.ts';

/** How the latest dry run ended. Neither is there before it has. */
interface Check<Result> {
  result: Result | undefined;
  error: Error | null;
}

interface Props<Result extends ImportResult> extends Pick<ImportOptions<Result>, 'upload' | 'choices'> {
  title: string;
  /** What the file should hold. */
  hint: string;
  largestBytes?: number;
  /** Whether a file with no rows still means something. */
  allowsEmpty?: boolean;
  /** Holds the import back while `choices` lags behind what is typed, as the dry run is then out of date. */
  isTyping?: boolean;
  /** Holds the import back while the dry run leaves a question open. */
  isHeld?: (result: Result) => boolean;
  /** More of what the dry run found, shown below the preview. */
  details?: (result: Result) => ReactNode;
  /** Controls for `choices`, which may depend on what the dry run found. */
  children?: ReactNode | ((check: Check<Result>) => ReactNode);
  onClose: () => void;
}

/** Imports a file, after showing what a dry run makes of it. It is open for as long as it is rendered. */
export function ImportDialog<Result extends ImportResult>(props: Props<Result>) {
  const { title, hint, upload, choices, allowsEmpty, isTyping, isHeld, details, children, onClose } = props;
  const { t } = useTranslation();

  const { file, chooseFile, check, commit, submit, ...reading } = useImport({
    upload,
    choices,
    largestBytes: props.largestBytes ?? LARGEST_TABLE_BYTES,
    onImported(result) {
      toast.success(t('imports.done', { count: result.imported }));
      onClose();
    },
  });
  const { ambiguity, dateOrder, chooseDateOrder, encoding, offersEncoding, chooseEncoding } = reading;
  const { data: result, error } = check;
  const isWorthImporting = result && (result.imported > 0 || (allowsEmpty && rejectedCountOf(result) === 0));

  return (
    <FormModal
      title={title}
      size="lg"
      submitLabel={t('imports.import')}
      canSubmit={Boolean(isWorthImporting && !isHeld?.(result)) && !isTyping && !check.isFetching}
      action={{ isPending: commit.isPending, error: commit.error ?? (ambiguity ? null : error) }}
      onSubmit={submit}
      onClose={onClose}
    >
      <FileChoice hint={hint} disabled={commit.isPending} value={file} onChange={chooseFile} />
      {typeof children === 'function' ? children({ result, error }) : children}
      {offersEncoding && <EncodingChoice value={encoding} onChange={chooseEncoding} />}
      {(ambiguity ?? dateOrder) && (
        <DateOrderChoice ambiguity={ambiguity} value={dateOrder} onChange={chooseDateOrder} />
      )}
      {check.isFetching && <Checking />}
      {result && <ImportPreview result={result} />}
      {result && details?.(result)}
    </FormModal>
  );
}
