// Tasks from before the demo was first opened. The real engine prices them, and the ledger tells how they went.
import { readLastInputs } from '#server/engine/daily-inputs/store.ts';
import { selectSpells, toSpell, type SpellRow } from '#server/engine/findings/spells.ts';
import type { Services } from '#server/engine/services.ts';
import { readHotel, type Hotel } from '#server/features/fixes/hotel.ts';
import { about, type NewActivity } from '#server/features/tasks/activity.ts';
import { COMEBACK_MS, faultOf } from '#server/features/tasks/comebacks.ts';
import { draftTask } from '#server/features/tasks/draft.ts';
import { recountPoints } from '#server/features/tasks/follow-ledger.ts';
import type { Transaction } from '#server/platform/database/database.ts';
import { insertMany } from '#server/platform/database/sql.ts';
import { addDays } from '#server/platform/time/calendar.ts';
import type { Demo } from './demo.ts';
import type { DemoHotel } from './hotels.ts';
import type { StoryDay } from './story.ts';

/** A fault's spell when it was assigned, and each one in which it came back. */
export interface Fault {
  spells: SpellRow[];
  first: SpellRow;
  latest: SpellRow;
}

export interface PastTask {
  hotel: DemoHotel & { id: number };
  assignedOn: StoryDay;
  dueOn: StoryDay | null;
  assignee: number;
  assignedBy: number;
  note: string;
  /** Which of the faults that were open then it is about. */
  choose(faults: Fault[]): Fault[];
}

const isOpenAt = (at: Date) => (spell: SpellRow) =>
  spell.opened_at <= at && (spell.closed_at === null || spell.closed_at > at);

function follow(first: SpellRow, later: SpellRow[]): Fault {
  const fault = { spells: [first], first, latest: first };
  for (const spell of later.filter((each) => faultOf(each) === faultOf(first))) {
    const away = spell.opened_at.getTime() - (fault.latest.closed_at?.getTime() ?? 0);
    if (away > COMEBACK_MS) break;
    fault.spells.push(spell);
    fault.latest = spell;
  }
  return fault;
}

/** The hotel as the last records before that day left it. */
async function readHotelOn(
  services: Services,
  hotelId: number,
  now: Date,
  spells: SpellRow[],
): Promise<Hotel> {
  const today = services.calendar.dayOf(now);
  const hotel = await readHotel(services, hotelId);
  const readings = await readLastInputs(services.db, hotelId, addDays(today, -1));
  const quests = hotel.quests
    .filter(({ createdOn }) => createdOn < today)
    .map((quest) =>
      (quest.completion?.done_on ?? '') < today ? quest : { ...quest, completion: undefined },
    );
  const open = spells.filter(isOpenAt(now)).map((row) => ({ ...row, spell: toSpell(row) }));
  return { ...hotel, now, readings, quests, open };
}

/** Connectors whose forecasts start from an earlier day's invented facts. */
const connectorsOn = ({ connectors }: Services, { vendors }: Demo, hotel: DemoHotel, day: StoryDay) =>
  connectors.map((connector) => {
    const vendor = vendors.find(({ source }) => source === connector.calls.source);
    return { ...connector, readLevelsAfter: () => Promise.resolve(vendor?.levelsAfterOn?.(hotel, day)) };
  });

/** Each moment at which the last open finding closed, or one came back after that. */
function turnsOf(spells: SpellRow[], assignedAt: Date) {
  const moments = spells
    .flatMap(({ opened_at, closed_at }) => (closed_at ? [opened_at, closed_at] : [opened_at]))
    .filter((at) => at > assignedAt)
    .toSorted((one, other) => one.getTime() - other.getTime());
  const turns: { kind: 'done' | 'reopened'; at: Date }[] = [];
  for (const at of moments) {
    const kind = spells.some(isOpenAt(at)) ? 'reopened' : 'done';
    if (kind !== (turns.at(-1)?.kind ?? 'reopened')) turns.push({ kind, at });
  }
  return turns;
}

/** Works a task out, and returns what stores it. Undefined if a visitor's changes have left it no findings. */
export async function draftPastTask(services: Services, demo: Demo, task: PastTask) {
  const { db, calendar } = services;
  const { story } = demo;
  const at = story.momentOn(task.assignedOn, 0.2);
  const spells = await selectSpells(db, calendar.dayOf(at))
    .where('property_id', '=', task.hotel.id)
    .where('effect', 'is not', null)
    .where((where) => where.or([where('closed_at', 'is', null), where('closed_at', '>', at)]))
    .orderBy('opened_at')
    .orderBy('id')
    .execute();
  const later = spells.filter(({ opened_at }) => opened_at > at);
  const faults = task.choose(spells.filter(isOpenAt(at)).map((spell) => follow(spell, later)));
  if (faults.length === 0) return undefined;

  const hotel = await readHotelOn(services, task.hotel.id, at, spells);
  const chosen = faults.flatMap(({ first }) => hotel.open.filter(({ spell }) => spell.pid === first.id));
  const connectors = connectorsOn(services, demo, task.hotel, task.assignedOn - 1);
  const draft = await draftTask({ ...services, connectors }, hotel, chosen);
  const turns = turnsOf(
    faults.flatMap((fault) => fault.spells),
    at,
  );
  const end = turns.at(-1)?.kind === 'done' ? turns.at(-1)?.at : undefined;

  return async (trx: Transaction, campaignId?: number) => {
    const due_on = task.dueOn === null ? null : story.dateOf(task.dueOn);
    const stored = await trx
      .insertInto('tasks')
      .values({
        ...draft.promise,
        property_id: hotel.id,
        campaign_id: campaignId,
        assignee: task.assignee,
        assigned_by: task.assignedBy,
        assigned_at: at,
        due_on,
        note: task.note,
        status: end ? 'done' : 'open',
        ended_at: end,
        ended_overall:
          end &&
          trx
            .selectFrom('daily_records')
            .select('overall')
            .where('property_id', '=', hotel.id)
            .where('day', '=', calendar.dayOf(end)),
      })
      .returning(['id', 'property_id', 'assignee'])
      .executeTakeFirstOrThrow();
    const findings = faults.map(({ first, latest }, index) => ({
      task_id: stored.id,
      property_id: hotel.id,
      finding_id: latest.id,
      points: draft.findings[index]?.points ?? 0,
      has_come_back: latest !== first,
    }));
    const activity: NewActivity[] = [
      { ...about(stored), kind: 'assigned', at, user_id: task.assignedBy, text: '' },
      ...turns.map((turn) => ({
        ...about(stored),
        ...turn,
        user_id: null,
        text: turn.kind === 'reopened' ? (due_on ?? '') : '',
      })),
    ];
    await insertMany(trx, 'task_findings', findings);
    await insertMany(trx, 'task_activity', activity);
    await recountPoints(trx, [stored.id]);
    return stored.id;
  };
}
