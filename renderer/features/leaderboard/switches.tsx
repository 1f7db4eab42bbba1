import { Switch } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import { getLeaderboardSettings, LEADERS, updateLeaderboardSettings } from '#contract/calls/leaderboard.ts';
import { HOTELS_PER_LEAGUE, switchLeagues } from '#contract/calls/leagues.ts';
import { send } from '#renderer/shared/api/client.ts';
import { refreshCalls } from '#renderer/shared/api/query-client.ts';
import { useAction } from '#renderer/shared/api/use-action.ts';
import { useCall } from '#renderer/shared/api/use-call.ts';
import { useUnsaved } from '#renderer/shared/api/use-unsaved.ts';
import { Loaded } from '#renderer/shared/components/states.tsx';

interface Props {
  label: string;
  description: string;
  failure: string;
  isOn: boolean;
  save: (isOn: boolean) => Promise<unknown>;
}

function SavedSwitch({ failure, isOn, save, ...words }: Props) {
  const saving = useAction((value: boolean) => save(value).then(refreshCalls), { failure, queues: true });
  const [unsaved, submit] = useUnsaved(saving.mutateAsync);
  return (
    <Switch
      {...words}
      checked={unsaved.at(-1) ?? isOn}
      onChange={(event) => submit(event.currentTarget.checked)}
    />
  );
}

export function LeagueSwitch({ isOn }: { isOn: boolean }) {
  const { t } = useTranslation();
  return (
    <SavedSwitch
      label={t('leagues.switch')}
      description={t('leagues.switchAbout', { size: HOTELS_PER_LEAGUE, from: 1.5 * HOTELS_PER_LEAGUE })}
      failure={t('leagues.notSwitched')}
      isOn={isOn}
      save={(by_size) => send(switchLeagues, { body: { by_size } })}
    />
  );
}

export function LeadersOnlySwitch() {
  const { t } = useTranslation();
  return (
    <Loaded query={useCall(getLeaderboardSettings)}>
      {(settings) => (
        <SavedSwitch
          label={t('leadersOnly.switch')}
          description={t('leadersOnly.switchAbout', { leaders: LEADERS })}
          failure={t('leadersOnly.notSwitched')}
          isOn={settings.leaders_only}
          save={(leaders_only) => send(updateLeaderboardSettings, { body: { leaders_only } })}
        />
      )}
    </Loaded>
  );
}
