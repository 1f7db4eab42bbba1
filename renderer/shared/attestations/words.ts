import { t } from 'i18next';
import type { Attestation, Duty } from '#contract/calls/attestations.ts';
import { MIB } from '#contract/sizes.ts';
import { formatCount, formatDate } from '../format.ts';
import { currentLanguage } from '../language.ts';

const KIB = 1024;

/** 1.5 MB, or 12 kB. */
export function wordSize(bytes: number): string {
  const [unit, count] = bytes < MIB ? ['kilobyte', Math.ceil(bytes / KIB)] : ['megabyte', bytes / MIB];
  return count.toLocaleString(currentLanguage(), { style: 'unit', unit, maximumFractionDigits: 1 });
}

/** Whether it counts today, and until when. */
export function wordValidity({ is_in_force, valid_until, quest_pid }: Duty): string {
  const date = formatDate(valid_until);
  if (quest_pid !== null) return is_in_force ? t('attestations.questDone') : t('attestations.questToDo');
  if (is_in_force) return valid_until ? t('attestations.validUntil', { date }) : t('attestations.noEnd');
  return valid_until ? t('attestations.countedUntil', { date }) : t('attestations.notCounting');
}

export const wordSubmission = ({ submitted_by: name, submitted_at }: Attestation): string =>
  t('attestations.submittedBy', { name, date: formatDate(submitted_at) });

export function wordDecision({ status, decided_by: name, decided_at }: Attestation): string {
  return status === 'waiting'
    ? ''
    : t(`attestations.decisions.${status}`, { name, date: formatDate(decided_at) });
}

export const withCount = (label: string, count: number | undefined): string =>
  count === undefined ? label : `${label} (${formatCount(count)})`;
