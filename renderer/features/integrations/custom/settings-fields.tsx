import { NumberInput, SimpleGrid } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import { LONGEST_STALE_DAYS, type OwnSource } from '#contract/calls/own-sources.ts';
import { percentIn, PercentInput, type Typed } from '../scores/percent-input.tsx';
import { NameInput } from './name-input.tsx';

export type Settings = Pick<OwnSource, 'name' | 'api_scoring_weight' | 'stale_after_days'>;
export type TypedSettings = { name: string; api_scoring_weight: Typed; stale_after_days: Typed };

function daysIn(typed: Typed): number | undefined {
  const days = Number(typed);
  return days >= 1 && days <= LONGEST_STALE_DAYS ? days : undefined;
}

/** Undefined while a field is empty or wrong. */
export function settingsIn(typed: TypedSettings): Settings | undefined {
  const name = typed.name.trim();
  const api_scoring_weight = percentIn(typed.api_scoring_weight);
  const stale_after_days = daysIn(typed.stale_after_days);
  if (!name || api_scoring_weight === undefined || stale_after_days === undefined) return undefined;
  return { name, api_scoring_weight, stale_after_days };
}

interface Props {
  typed: TypedSettings;
  onChange: (changes: Partial<TypedSettings>) => void;
}

export function SettingsFields({ typed, onChange }: Props) {
  const { t } = useTranslation();
  const areDaysWrong = typed.stale_after_days !== '' && daysIn(typed.stale_after_days) === undefined;
  return (
    <>
      <NameInput hint={t('ownSources.nameHint')} value={typed.name} onChange={(name) => onChange({ name })} />
      <SimpleGrid cols={{ base: 1, xs: 2 }} spacing="sm">
        <PercentInput
          label={t('ownSources.weight')}
          description={t('shares.explanation')}
          inputWrapperOrder={['label', 'input', 'error', 'description']}
          value={typed.api_scoring_weight}
          onChange={(api_scoring_weight) => onChange({ api_scoring_weight })}
        />
        <NumberInput
          label={t('ownSources.staleDays')}
          description={t('ownSources.staleDaysHint')}
          inputWrapperOrder={['label', 'input', 'error', 'description']}
          min={1}
          max={LONGEST_STALE_DAYS}
          clampBehavior="none"
          allowDecimal={false}
          error={areDaysWrong && t('ownSources.staleDaysRange', { most: LONGEST_STALE_DAYS })}
          value={typed.stale_after_days}
          onChange={(stale_after_days) => onChange({ stale_after_days })}
        />
      </SimpleGrid>
    </>
  );
}
