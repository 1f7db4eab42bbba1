import { Select, Text } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import {
  boardReportFileName,
  downloadBoardReport,
  type YearOrQuarter,
} from '#contract/calls/board-report.ts';
import { listTags } from '#contract/calls/tags.ts';
import { parseTag } from '#contract/tags.ts';
import { send } from '../api/client.ts';
import { wordError } from '../api/problem.ts';
import { useCall } from '../api/use-call.ts';
import { FormModal } from '../components/form-modal.tsx';
import { saveAndOffer } from '../host/save-file.ts';
import { currentLanguage } from '../language.ts';
import { thisMonth } from '../months.ts';
import { boardPeriods, lastFinishedQuarter, type BoardPeriod } from './board-periods.ts';

export interface BoardReportScope {
  /** Such as `Region:Iberia`. */
  tag?: string;
  /** The name of the tag to compare by, until the user chooses another. */
  by?: string;
}

interface Choice<Value> {
  value: Value;
  onChange: (value: Value) => void;
}

const keyOf = ({ year, quarter }: YearOrQuarter) => `${year} ${quarter}`;

function PeriodSelect({ value, onChange }: Choice<YearOrQuarter>) {
  const { t } = useTranslation();
  const { quarters, years } = boardPeriods(thisMonth());
  function optionOf({ year, quarter, isRunning }: BoardPeriod) {
    const period = quarter ? t('boardPeriod.quarter', { year, quarter }) : String(year);
    return {
      value: keyOf({ year, quarter }),
      label: isRunning ? t('boardPeriod.toDate', { period }) : period,
    };
  }
  function choose(key: string | null) {
    const chosen = [...quarters, ...years].find((period) => keyOf(period) === key);
    if (chosen) onChange({ year: chosen.year, quarter: chosen.quarter });
  }

  return (
    <Select
      data-autofocus
      label={t('boardDialog.period')}
      data={[
        { group: t('boardDialog.years'), items: years.map(optionOf) },
        { group: t('boardDialog.quarters'), items: quarters.map(optionOf) },
      ]}
      value={keyOf(value)}
      onChange={choose}
    />
  );
}

/** Absent where no hotel has a tag. */
function CompareSelect({ tag, value, onChange }: Choice<string | undefined> & { tag?: string }) {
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
  const [period, setPeriod] = useState(() => lastFinishedQuarter(thisMonth()));
  const [by, setBy] = useState(scope.by);
  const download = useMutation({
    async mutationFn() {
      const body = { ...period, tag, by, language: currentLanguage() };
      await saveAndOffer(boardReportFileName(period, tag), await send(downloadBoardReport, { body }));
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
      <PeriodSelect value={period} onChange={setPeriod} />
      <CompareSelect tag={tag} value={by} onChange={setBy} />
    </FormModal>
  );
}
