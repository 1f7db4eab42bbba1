import {
  IconBuildingOff,
  IconEyeOff,
  IconHistoryOff,
  IconListCheck,
  IconSearchOff,
} from '@tabler/icons-react';
import { useTranslation } from 'react-i18next';
import type { FindingView } from '#contract/finding-view.ts';
import { keysFor } from '#contract/kind-words.ts';
import { Empty, Loaded } from '#renderer/shared/components/states.tsx';
import { useOwnSources } from '#renderer/shared/sources/own-sources.ts';
import type { Coverage } from './coverage.ts';
import { useCoverage } from './use-coverage.ts';
import { isFiltered } from './view.ts';

const ICONS = {
  noHotel: IconBuildingOff,
  noTag: IconBuildingOff,
  notThisHotel: IconBuildingOff,
  beforeHistory: IconHistoryOff,
  unwatched: IconEyeOff,
  noMatch: IconSearchOff,
  noneSeen: IconEyeOff,
  none: IconListCheck,
};

function causeOf(view: FindingView, { hotels, unwatched, partial }: Coverage, isEarly: boolean) {
  if (hotels.length === 0) return view.hotel ? 'notThisHotel' : view.tag ? 'noTag' : 'noHotel';
  if (isEarly) return 'beforeHistory';
  if (unwatched.length === hotels.length) return 'unwatched';
  if (isFiltered(view)) return 'noMatch';
  return unwatched.length + partial.length > 0 ? 'noneSeen' : 'none';
}

/** Says why a list is empty. Only one of the causes is good news. */
export function NoFindings({ view, isEarly }: { view: FindingView; isEarly: boolean }) {
  const { t } = useTranslation();
  const hasOwnSource = useOwnSources().some(({ id }) => !view.source || id === view.source);

  function hintOf(cause: keyof typeof ICONS) {
    const key = `findings.empty.${cause}.hint`;
    const hint = t(view.source ? keysFor(view.source, key) : key);
    const readsAsClear = cause === 'none' || (cause === 'noMatch' && view.source);
    return hasOwnSource && readsAsClear ? `${hint} ${t('findings.onlyNumbers')}` : hint;
  }

  return (
    <Loaded query={useCoverage(view)}>
      {(coverage) => {
        const cause = causeOf(view, coverage, isEarly);
        return <Empty icon={ICONS[cause]} title={t(`findings.empty.${cause}.title`)} hint={hintOf(cause)} />;
      }}
    </Loaded>
  );
}
