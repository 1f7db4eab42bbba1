import { useTranslation } from 'react-i18next';
import { type ManualSite, setToggle } from '#contract/calls/manual-entries.ts';
import { send } from '#renderer/shared/api/client.ts';
import { useUnsaved } from '#renderer/shared/api/use-unsaved.ts';
import { useSave } from '../frame/use-save.ts';

export interface Toggle {
  key: string;
  /** Null is "never set". */
  value: boolean | null;
}

function storedValue({ sites_json, set_by }: ManualSite, group: string): Toggle['value'] {
  // A plain v1 server does not tell "never set" from off.
  if (set_by && !Object.hasOwn(set_by, group)) return null;
  return Object.hasOwn(sites_json ?? {}, group) && sites_json[group] === true;
}

/** A hotel's toggles. One that is being saved shows its last new value, and then whatever the server holds. */
export function useToggles(site: ManualSite) {
  const { t } = useTranslation();
  const save = useSave((body: Toggle) => send(setToggle, { params: { pid: site.pid }, body }), {
    failure: t('manualMatrix.toggleFailed'),
    queues: true,
  });
  const [saving, set] = useUnsaved(save.mutateAsync);

  return {
    stateOf(group: string) {
      const unsaved = saving.findLast(({ key }) => key === group);
      return { value: unsaved ? unsaved.value : storedValue(site, group), isSaving: unsaved !== undefined };
    },
    set,
  };
}
