import { CloseButton, UnstyledButton } from '@mantine/core';
import { IconBan } from '@tabler/icons-react';
import { type KeyboardEvent, memo, type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { ManualGroup, ManualSite } from '#contract/calls/manual-entries.ts';
import { ConfirmDialog } from '#renderer/shared/components/confirm-dialog.tsx';
import { today } from '#renderer/shared/days.ts';
import { formatDate } from '#renderer/shared/format.ts';
import { Flag } from '../frame/flag.tsx';
import { type Cell, entryOf, idOf } from './cell.ts';
import classes from './matrix.module.css';
import { moveFocus } from './move-focus.ts';
import { type Toggle, useToggles } from './use-toggles.ts';

export interface CellAddress {
  pid: number;
  group: string;
}

interface SideButtonProps {
  label: string;
  className?: string;
  icon?: ReactNode;
  onClick: () => void;
}

/** It is no stop for Tab: a key on the toggle does the same. */
const SideButton = ({ label, ...button }: SideButtonProps) => (
  <CloseButton size="sm" tabIndex={-1} aria-label={label} title={label} {...button} />
);

function Validity({ id, lastDay }: { id?: string; lastDay: string }) {
  const { t } = useTranslation();
  const [date, isExpired] = [formatDate(lastDay), lastDay < today()];
  return (
    <span id={id} className={classes.validity} data-expired={isExpired || undefined}>
      {isExpired ? t('manualCell.expired', { date }) : t('manualCell.until', { date })}
    </span>
  );
}

interface Props {
  site: ManualSite;
  groups: ManualGroup[];
  isEditable: boolean;
  isFirst: boolean;
  /** The group under the pointer or the focus, if that is in this row. */
  pointedGroup?: string;
  onPoint: (cell: CellAddress) => void;
  /** Given where a group can be not applicable. */
  onOpenCell?: (cell: Cell) => void;
}

interface CellProps extends Cell, Pick<Props, 'isEditable' | 'onPoint' | 'onOpenCell'> {
  isTabStop: boolean;
  isPointed: boolean;
  value: Toggle['value'];
  isSaving: boolean;
  onSet: (value: Toggle['value']) => void;
}

function ExemptCell({ site, group, isEditable, isTabStop, onPoint, onOpenCell }: CellProps) {
  const { t } = useTranslation();
  const point = () => onPoint({ pid: site.pid, group: group.name });
  const label = t('attestations.states.not_applicable');
  return (
    <td onPointerEnter={point}>
      <UnstyledButton
        id={idOf({ site, group })}
        className={classes.exempt}
        aria-haspopup="dialog"
        aria-label={`${site.name}: ${group.name}: ${label}`}
        title={entryOf(site.not_applicable, group.name)?.reason}
        // A reader has no toggles, from which the arrows would lead here.
        tabIndex={isTabStop || !isEditable ? 0 : -1}
        onClick={() => onOpenCell?.({ site, group })}
        onFocus={point}
        onKeyDown={moveFocus}
      >
        {label}
      </UnstyledButton>
    </td>
  );
}

function ToggleCell(props: CellProps) {
  const { site, group, isEditable, isTabStop, isPointed, value, isSaving, onSet, onPoint, onOpenCell } =
    props;
  const { t } = useTranslation();
  const point = () => onPoint({ pid: site.pid, group: group.name });
  const isOn = value === true;
  const canUnset = isEditable && site.set_by !== undefined && value !== null;
  const exempt = isEditable && onOpenCell ? () => onOpenCell({ site, group }) : undefined;
  const lastDay = entryOf(site.valid_until, group.name);
  const validityId = lastDay && `${idOf({ site, group })}-validity`;

  function handleKey(event: KeyboardEvent<HTMLElement>) {
    if (canUnset && ['Delete', 'Backspace'].includes(event.key)) return onSet(null);
    if (!exempt || event.key !== 'Enter') return moveFocus(event);
    event.preventDefault();
    return exempt();
  }

  return (
    <td onPointerEnter={point}>
      {exempt && isPointed && (
        <SideButton
          label={t('manualCell.exempt')}
          className={classes.toExempt}
          icon={<IconBan size={14} aria-hidden />}
          onClick={exempt}
        />
      )}
      {isEditable ? (
        <input
          id={idOf({ site, group })}
          type="checkbox"
          role="switch"
          className={classes.toggle}
          aria-label={`${site.name}: ${group.name}`}
          aria-describedby={validityId}
          aria-checked={isOn}
          aria-busy={isSaving}
          data-unset={value === null || undefined}
          checked={isOn}
          tabIndex={isTabStop ? 0 : -1}
          onChange={() => onSet(!isOn)}
          onFocus={point}
          onKeyDown={handleKey}
        />
      ) : (
        <Flag value={isOn} good={!group.deduct_score} />
      )}
      {canUnset && isPointed && (
        <SideButton label={t('manualMatrix.unset')} className={classes.unset} onClick={() => onSet(null)} />
      )}
      {lastDay && <Validity id={validityId} lastDay={lastDay} />}
    </td>
  );
}

// Plain elements in memoised rows, since the matrix has thousands of cells.
export const MatrixRow = memo(function MatrixRow({ groups, isFirst, pointedGroup, ...shared }: Props) {
  const { t } = useTranslation();
  const { site } = shared;
  const toggles = useToggles(site);
  const [toConfirm, setToConfirm] = useState<Toggle>();

  return (
    <tr>
      <th scope="row">{site.name}</th>
      {groups.map((group, column) => {
        const { name: key } = group;
        const state = toggles.stateOf(key);
        // Only a new attestation could switch it back on.
        const set = group.asks_evidence && state.value ? setToConfirm : toggles.set;
        const Kind = entryOf(site.not_applicable, key) === undefined ? ToggleCell : ExemptCell;
        return (
          <Kind
            key={group.pid}
            {...shared}
            {...state}
            group={group}
            isTabStop={isFirst && column === 0}
            isPointed={key === pointedGroup}
            onSet={(value) => set({ key, value })}
          />
        );
      })}
      {toConfirm && (
        <ConfirmDialog
          title={`${site.name} · ${toConfirm.key}`}
          message={t('manualCell.confirmOff')}
          confirmLabel={t('manualCell.switchOff')}
          onConfirm={() => {
            toggles.set(toConfirm);
            setToConfirm(undefined);
          }}
          onClose={() => setToConfirm(undefined)}
        />
      )}
    </tr>
  );
});
