import { Select, Text } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { boardReportFileName, downloadBoardReport } from '#contract/calls/board-report.ts';
import { listTags } from '#contract/calls/tags.ts';
import { parseTag } from '#contract/tags.ts';
import { send } from '../api/client.ts';
import { wordError } from '../api/problem.ts';
import { useCall } from '../api/use-call.ts';
import { FormModal } from '../components/form-modal.tsx';
import { PeriodSelect } from '../components/period-select.tsx';
import { saveAndOffer } from '../host/save-file.ts';
import { currentLanguage } from '../language.ts';
import { thisMonth } from '../months.ts';
import { periodBefore } from '../periods.ts';

export interface BoardReportScope {
  /** Such as `Region:Iberia`. */
  tag?: string;
  /** The name of the tag to compare by, until the user chooses another. */
  by?: string;
}

interface CompareProps {
  tag?: string;
  value: string | undefined;
  onChange: (value: string | undefined) => void;
}

/** Absent where no hotel has a tag. */
function CompareSelect({ tag, value, onChange }: CompareProps) {
  const { t } = useTranslation();
  const { data, error } = useCall(listTags, { query: { tag } });
  const names = new Set([...(data?.tags ?? []).map(({ name }) => name), ...(value ? [value] : [])]);
  if (names.size === 0 && !error) return null;
  return (
    <Select
      label={t('boardDialog.by')}
      placeholder={t('boardDialog.automatic')}
      data={[...names]}
      value={value ?? null}
      onChange={(name) => onChange(name ?? undefined)}
      error={error && wordError(error)}
      clearable
      clearButtonProps={{ 'aria-label': t('boardDialog.automatic') }}
    />
  );
}

export function BoardReportDialog({ tag, onClose, ...scope }: BoardReportScope & { onClose: () => void }) {
  const { t } = useTranslation();
  const [period, setPeriod] = useState(() => periodBefore(thisMonth(), 'quarters'));
  const [by, setBy] = useState(scope.by);
  const download = useMutation({
    async mutationFn() {
      const body = { year: period.year, quarter: period.quarter, tag, by, language: currentLanguage() };
      await saveAndOffer(boardReportFileName(body, tag), await send(downloadBoardReport, { body }));
    },
    onSuccess: onClose,
  });

  return (
    <FormModal
      title={t('boardDialog.title')}
      size="sm"
      action={download}
      failure={t('reportCard.failed')}
      submitLabel={t('reportCard.download')}
      onSubmit={() => download.mutate()}
      onClose={onClose}
    >
      <Text size="sm">
        {t('boardDialog.about')} {tag && t('tagged.onlyTagged', parseTag(tag))}
      </Text>
      <PeriodSelect
        data-autofocus
        label={t('boardDialog.period')}
        units={['years', 'quarters']}
        value={period.days}
        onChange={setPeriod}
      />
      <CompareSelect tag={tag} value={by} onChange={setBy} />
    </FormModal>
  );
}
