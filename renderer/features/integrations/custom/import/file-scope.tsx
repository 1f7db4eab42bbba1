import { Checkbox } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import { DayInput } from '#renderer/shared/components/day-input.tsx';
import { today } from '#renderer/shared/days.ts';
import { Question } from './question.tsx';
import type { Choices } from './upload.ts';

interface Props {
  canCoverAll: boolean;
  choices: Choices;
  onChange: (change: Choices) => void;
}

/** What a file does not say of itself: when it was made, and what it means that a hotel is not in it. */
export function FileScope({ canCoverAll, choices, onChange }: Props) {
  const { t } = useTranslation();
  return (
    <Question title={t('ownImport.scope.title')}>
      {canCoverAll && (
        <Checkbox
          label={t('ownImport.scope.coversAll')}
          description={t('ownImport.scope.coversAllHint')}
          checked={choices.coversAll ?? false}
          onChange={(event) => onChange({ coversAll: event.currentTarget.checked })}
        />
      )}
      <DayInput
        clearable
        maw={220}
        label={t('ownImport.scope.day')}
        placeholder={t('ownImport.scope.today')}
        getDayProps={(day) => ({ disabled: day > today() })}
        value={choices.day ?? null}
        onChange={(day) => onChange({ day: day ?? undefined })}
      />
    </Question>
  );
}
