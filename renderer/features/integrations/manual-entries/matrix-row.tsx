import { memo } from 'react';
import type { ManualGroup, ManualSite } from '#contract/calls/manual-entries.ts';
import { Flag } from '../frame/flag.tsx';
import classes from './matrix.module.css';
import { moveFocus } from './move-focus.ts';
import { useToggles } from './use-toggles.ts';

export interface CellAddress {
  pid: number;
  group: string;
}

interface Props {
  site: ManualSite;
  groups: ManualGroup[];
  isEditable: boolean;
  isFirst: boolean;
  onPoint: (cell: CellAddress) => void;
}

// Plain elements in memoised rows, since the matrix has thousands of cells.
export const MatrixRow = memo(function MatrixRow({ site, groups, isEditable, isFirst, onPoint }: Props) {
  const toggles = useToggles(site);
  return (
    <tr>
      <th scope="row" title={site.name}>
        {site.name}
      </th>
      {groups.map(({ pid, name, deduct_score }, column) => {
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
                tabIndex={isFirst && column === 0 ? 0 : -1}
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
