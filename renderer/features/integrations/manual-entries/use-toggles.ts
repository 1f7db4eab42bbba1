import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { type ManualSite, setToggle } from '#contract/calls/manual-entries.ts';
import { send } from '#renderer/shared/api/client.ts';
import { useSave } from '../frame/use-save.ts';

/** A hotel's toggles. One that is being saved shows its new value, and then whatever the server holds. */
export function useToggles(site: ManualSite) {
  const { t } = useTranslation();
  const [saving, setSaving] = useState<{ key: string; value: boolean }[]>([]);
  const save = useSave(
    (body: (typeof saving)[number]) => send(setToggle, { params: { pid: site.pid }, body }),
    { failure: t('manualMatrix.toggleFailed') },
  );
  const savingOf = (group: string) => saving.find(({ key }) => key === group);

  return {
    isSaving: (group: string) => savingOf(group) !== undefined,
    isOn: (group: string) =>
      savingOf(group)?.value ??
      (Object.hasOwn(site.sites_json ?? {}, group) && site.sites_json[group] === true),
    set(key: string, value: boolean) {
      if (savingOf(key)) return;
      setSaving((all) => [...all, { key, value }]);
      const settle = () => setSaving((all) => all.filter((toggle) => toggle.key !== key));
      save.mutateAsync({ key, value }).then(settle, settle);
    },
  };
}
