import { type KeyboardEvent, memo, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { type ManualGroup, type ManualSite, setToggle } from '#contract/calls/manual-entries.ts';
import { send } from '#renderer/shared/api/client.ts';
import { Flag } from '../frame/flag.tsx';
import { useSave } from '../frame/use-save.ts';
import classes from './matrix.module.css';

export interface CellAddress {
  pid: number;
  group: string;
}

const ARROW_STEPS: Record<string, [rows: number, columns: number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/** With thousands of toggles, Tab alone is no way to get around. */
function moveFocus(event: KeyboardEvent<HTMLInputElement>) {
  const step = ARROW_STEPS[event.key];
  const cell = event.currentTarget.closest('td');
  const row = cell?.closest('tr');
  if (!step || !cell || !row) return;

  event.preventDefault();
  const nextRow = row.closest('tbody')?.rows[row.sectionRowIndex + step[0]];
  nextRow?.cells[cell.cellIndex + step[1]]?.querySelector('input')?.focus();
}

/** A hotel's toggles. One that is being saved shows its new value, and then whatever the server holds. */
function useToggles(site: ManualSite) {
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

interface Props {
  site: ManualSite;
  groups: ManualGroup[];
  isEditable: boolean;
  onPoint: (cell: CellAddress) => void;
}

// Plain elements in memoised rows, since the matrix has thousands of cells.
export const MatrixRow = memo(function MatrixRow({ site, groups, isEditable, onPoint }: Props) {
  const toggles = useToggles(site);
  return (
    <tr>
      <th scope="row" title={site.name}>
        {site.name}
      </th>
      {groups.map(({ pid, name, deduct_score }) => {
        const point = () => onPoint({ pid: site.pid, group: name });
        const isOn = toggles.isOn(name);
        return (
          <td key={pid} onPointerEnter={point}>
            {isEditable ? (
              <input
                type="checkbox"
                role="switch"
                className={classes.toggle}
                aria-label={`${site.name}: ${name}`}
                aria-checked={isOn}
                aria-busy={toggles.isSaving(name)}
                checked={isOn}
                onChange={() => toggles.set(name, !isOn)}
                onFocus={point}
                onKeyDown={moveFocus}
              />
            ) : (
              <Flag value={isOn} good={!deduct_score} />
            )}
          </td>
        );
      })}
    </tr>
  );
});
