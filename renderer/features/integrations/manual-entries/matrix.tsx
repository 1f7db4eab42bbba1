import { Box, Group, Text, UnstyledButton } from '@mantine/core';
import { IconChevronLeft, IconChevronRight } from '@tabler/icons-react';
import { useEffect, useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { type ManualGroup, type ManualSite, takesAttestations } from '#contract/calls/manual-entries.ts';
import { useFeature } from '#renderer/shared/api/meta.ts';
import { IconButton } from '#renderer/shared/components/icon-button.tsx';
import { formatDateTime } from '#renderer/shared/format.ts';
import { ApplicabilityDialog } from './applicability-dialog.tsx';
import { type Cell, entryOf, idOf } from './cell.ts';
import classes from './matrix.module.css';
import { type CellAddress, MatrixRow } from './matrix-row.tsx';
import { moveFocus } from './move-focus.ts';
import { wordTerms } from './word-terms.ts';

const DEFAULT_SCROLL_STEP = 200;

/** Who set a toggle and when. */
function CellHistory({ site, group }: { site?: ManualSite; group?: string }) {
  const { t } = useTranslation();
  if (!site?.set_by || group === undefined) return t('manualMatrix.pointAtCell');

  const cell = { hotel: site.name, group };
  const reason = entryOf(site.not_applicable, group)?.reason;
  if (reason !== undefined) return t('manualCell.exemptBecause', { ...cell, reason });
  const author = entryOf(site.set_by, group);
  if (!author) return t('manualMatrix.neverSet', cell);
  const values = { ...cell, name: author.name ?? t('manualMatrix.someone'), time: formatDateTime(author.at) };
  // One that has expired reads as off, though it was switched on.
  const wasSwitchedOn = site.sites_json[group] || entryOf(site.valid_until, group) !== undefined;
  return wasSwitchedOn ? t('manualMatrix.setOn', values) : t('manualMatrix.setOff', values);
}

interface HeaderProps {
  group: ManualGroup;
  isFirst: boolean;
  onOpen: Props['onOpenColumn'];
}

function GroupHeader({ group, isFirst, onOpen }: HeaderProps) {
  const { t } = useTranslation();
  const { name, description, deduct_score } = group;
  const label = (
    <>
      <span className={classes.groupName}>{name}</span>
      {deduct_score && <span className={classes.deducts}>{t('manualMatrix.deducts')}</span>}
      {takesAttestations(group) && <span className={classes.terms}>{wordTerms(group)}</span>}
    </>
  );
  return (
    <th scope="col" title={[name, description].filter(Boolean).join('\n')}>
      {onOpen ? (
        <UnstyledButton
          className={classes.columnButton}
          aria-haspopup="dialog"
          tabIndex={isFirst ? 0 : -1}
          onClick={() => onOpen(group)}
          onKeyDown={moveFocus}
        >
          {label}
        </UnstyledButton>
      ) : (
        label
      )}
    </th>
  );
}

interface Props {
  sites: ManualSite[];
  groups: ManualGroup[];
  isEditable: boolean;
  /** Makes each group's header a button. */
  onOpenColumn?: (group: ManualGroup) => void;
}

/** Hotels by groups, scrolling both ways under fixed headers. */
export function Matrix({ sites, groups, isEditable, onOpenColumn }: Props) {
  const { t } = useTranslation();
  const scroller = useRef<HTMLElement>(null);
  const corner = useRef<HTMLTableCellElement>(null);
  const [pointed, setPointed] = useState<CellAddress>();
  const hasExemptions = useFeature('attestations');
  const [opened, setOpened] = useState<Cell>();
  const [closed, setClosed] = useState<Cell>();
  // A save in the dialog replaces the control that opened it.
  useEffect(() => {
    if (closed) document.getElementById(idOf(closed))?.focus();
  }, [closed]);

  function closeCell() {
    setClosed(opened);
    setOpened(undefined);
  }

  const scroll = (direction: number) => {
    const visible = (scroller.current?.clientWidth ?? 0) - (corner.current?.offsetWidth ?? 0);
    scroller.current?.scrollBy({ left: direction * (visible > 0 ? visible : DEFAULT_SCROLL_STEP) });
  };

  return (
    <>
      <Group justify="space-between" gap="xs" wrap="nowrap" className={classes.bar}>
        <Text size="sm" c="dimmed" truncate>
          {sites.some((site) => site.set_by) && (
            <CellHistory site={sites.find(({ pid }) => pid === pointed?.pid)} group={pointed?.group} />
          )}
        </Text>
        <Group gap={4} wrap="nowrap">
          <IconButton
            label={t('manualMatrix.scrollLeft')}
            icon={IconChevronLeft}
            onClick={() => scroll(-1)}
          />
          <IconButton
            label={t('manualMatrix.scrollRight')}
            icon={IconChevronRight}
            onClick={() => scroll(1)}
          />
        </Group>
      </Group>
      <Box
        component="section"
        ref={scroller}
        className={classes.scroller}
        aria-label={t('manualMatrix.label')}
        tabIndex={0}
      >
        <table className={classes.matrix}>
          <thead>
            <tr>
              <th ref={corner} scope="col">
                {t('integrations.columns.name')}
              </th>
              {groups.map((group, column) => (
                <GroupHeader key={group.pid} group={group} isFirst={column === 0} onOpen={onOpenColumn} />
              ))}
            </tr>
          </thead>
          <tbody>
            {sites.map((site, row) => (
              <MatrixRow
                key={site.pid}
                site={site}
                groups={groups}
                isEditable={isEditable}
                isFirst={row === 0}
                pointedGroup={pointed?.pid === site.pid ? pointed.group : undefined}
                onPoint={setPointed}
                onOpenCell={hasExemptions ? setOpened : undefined}
              />
            ))}
          </tbody>
        </table>
      </Box>
      {opened && <ApplicabilityDialog {...opened} isEditable={isEditable} onClose={closeCell} />}
    </>
  );
}
