import { IconCalendarDue } from '@tabler/icons-react';
import { useTranslation } from 'react-i18next';
import { getFindingSettings, updateFindingSettings } from '#contract/calls/finding-settings.ts';
import { send } from '../api/client.ts';
import { useCan } from '../api/permissions.ts';
import { useAction } from '../api/use-action.ts';
import { BusyButton } from '../components/busy-button.tsx';
import { DueDaysDialog } from './due-days-dialog.tsx';

/** Opens the days until findings are due. Nothing for someone who may not change them. */
export function DueDaysButton() {
  const { t } = useTranslation();
  const mayChange = useCan()(updateFindingSettings);
  const load = useAction(() => send(getFindingSettings));
  if (!mayChange) return null;
  return (
    <>
      <BusyButton
        variant="default"
        leftSection={<IconCalendarDue size={16} aria-hidden />}
        loading={load.isPending}
        onClick={() => load.mutate()}
      >
        {t('dueDays.title')}
      </BusyButton>
      {load.data && <DueDaysDialog loaded={load.data} onClose={load.reset} />}
    </>
  );
}
