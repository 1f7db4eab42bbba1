import { Button, Card, Group, SegmentedControl } from '@mantine/core';
import { IconAdjustments, IconPlus, IconTargetArrow } from '@tabler/icons-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useLocation } from 'react-router-dom';
import { createQuest, type Quest } from '#contract/calls/quests.ts';
import { useMe } from '#renderer/shared/api/me.ts';
import { useCan } from '#renderer/shared/api/permissions.ts';
import { wordError } from '#renderer/shared/api/problem.ts';
import { Page } from '#renderer/shared/components/page.tsx';
import { Empty, Loaded } from '#renderer/shared/components/states.tsx';
import { hotelState, type HotelState, onlyOwnHotel, withPid } from '#renderer/shared/hotels/chosen-hotel.ts';
import { useAskedHotel } from '#renderer/shared/hotels/hotel-list.ts';
import { HotelSelect } from '#renderer/shared/hotels/hotel-select.tsx';
import { DeleteQuestDialog } from './delete-quest-dialog.tsx';
import { idOf } from './quest.ts';
import { QuestDetail } from './quest-detail.tsx';
import { QuestForm } from './quest-form.tsx';
import { QuestList } from './quest-list.tsx';
import classes from './quests.module.css';
import { useQuests } from './use-quests.ts';

const FILTERS = ['all', 'toDo', 'done'] as const;
type Filter = (typeof FILTERS)[number];

const passes = (quest: Quest, filter: Filter) => filter === 'all' || quest.is_done === (filter === 'done');

type OpenDialog = { kind: 'form'; quest?: Quest } | { kind: 'delete'; quest: Quest };

function NoQuests({ filter }: { filter: Filter }) {
  const { t } = useTranslation();
  const can = useCan();
  const hint = can(createQuest) ? t('quests.emptyHints.admin') : t('quests.emptyHints.user');
  return (
    <Card flex={1}>
      <Empty
        icon={IconTargetArrow}
        title={t(`quests.empty.${filter}`)}
        hint={filter === 'done' ? t('quests.emptyHints.done') : hint}
      />
    </Card>
  );
}

export function QuestsPage() {
  const { t } = useTranslation();
  const me = useMe();
  const can = useCan();
  const mayManage = can('quests.edit');
  const givenPid = (useLocation().state as Partial<HotelState> | null)?.selectedProperty ?? undefined;
  const [chosenPid, choosePid] = useState<number | null>(null);
  const [filter, setFilter] = useState<Filter>('all');
  const [isManaging, setManaging] = useState(false);
  const [selectedId, select] = useState<number>();
  const [dialog, setDialog] = useState<OpenDialog>();

  const askedPid = givenPid ?? chosenPid;
  const { query: hotels, asked } = useAskedHotel(askedPid !== null, (all) => withPid(all, askedPid));
  // Without a selector, the overall view of a single hotel would only say "0 of 1 hotel".
  const hotel = asked ?? (mayManage ? undefined : onlyOwnHotel(me, hotels.data?.properties ?? []));
  const hotelPid = askedPid ?? hotel?.pid ?? null;
  const quests = useQuests(hotelPid);
  const shown = quests.data?.filter((quest) => passes(quest, filter)) ?? [];
  const selected = shown.find((quest) => idOf(quest) === selectedId) ?? shown[0];
  // The first quest is selected for good, so that it stays in view when being done moves it down the list.
  if (selected && selectedId === undefined && idOf(selected) !== undefined) select(idOf(selected));

  const closeDialog = () => setDialog(undefined);

  function showSaved(id: number | undefined) {
    if (dialog?.quest === undefined) setFilter('all');
    select(id);
    closeDialog();
  }

  function renderQuests() {
    if (!selected) return <NoQuests filter={filter} />;
    return (
      <div className={classes.layout}>
        <QuestList quests={shown} selected={selected} onSelect={(quest) => select(idOf(quest))} />
        <QuestDetail
          key={idOf(selected)}
          quest={selected}
          hotelPid={hotelPid}
          isManaging={isManaging}
          onEdit={() => setDialog({ kind: 'form', quest: selected })}
          onDelete={() => setDialog({ kind: 'delete', quest: selected })}
        />
      </div>
    );
  }

  return (
    <Page
      title={t('quests.title')}
      description={chosenPid === null && hotel?.name}
      back={{ to: '/dashboard', state: hotelState(hotel ?? null) }}
      actions={
        mayManage && (
          <>
            {isManaging && (
              <Button
                leftSection={<IconPlus size={16} aria-hidden />}
                onClick={() => setDialog({ kind: 'form' })}
              >
                {t('quests.create')}
              </Button>
            )}
            <Button
              variant={isManaging ? 'light' : 'default'}
              leftSection={<IconAdjustments size={16} aria-hidden />}
              aria-pressed={isManaging}
              onClick={() => setManaging(!isManaging)}
            >
              {t('quests.manage')}
            </Button>
          </>
        )
      }
    >
      <Group gap="sm" align="flex-start">
        <SegmentedControl
          aria-label={t('quests.filter')}
          data={FILTERS.map((value) => ({ value, label: t(`quests.filters.${value}`) }))}
          value={filter}
          onChange={setFilter}
        />
        {mayManage && givenPid === undefined && (
          <HotelSelect
            hotels={hotels.data?.properties ?? []}
            error={hotels.error && wordError(hotels.error)}
            value={chosenPid}
            onChange={(chosen) => choosePid(chosen?.pid ?? null)}
          />
        )}
      </Group>
      <Loaded query={quests}>{renderQuests}</Loaded>
      {dialog?.kind === 'form' && (
        <QuestForm quest={dialog.quest} hotelPid={hotelPid} onSaved={showSaved} onClose={closeDialog} />
      )}
      {dialog?.kind === 'delete' && <DeleteQuestDialog quest={dialog.quest} onClose={closeDialog} />}
    </Page>
  );
}
