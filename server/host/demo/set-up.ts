import { addProperty, storeThumbnail } from '#server/accounts/hotels/changes.ts';
import { addUser } from '#server/accounts/users/changes.ts';
import type { ScoreChange } from '#server/engine/score-change.ts';
import type { Needs, Services } from '#server/engine/services.ts';
import { updateSource } from '#server/engine/sources/sync.ts';
import type { Transaction } from '#server/platform/database/database.ts';
import { insertMany } from '#server/platform/database/sql.ts';
import type { Demo } from './demo.ts';
import { DEMO_HOTELS, FEATURED, tagsOf, UNMONITORED_HOTEL, type DemoHotel } from './hotels.ts';
import { DEMO_USERS, OTHER_USERS } from './people.ts';
import { pictureOf } from './picture.ts';
import type { DemoVendor } from './sources/demo-vendor.ts';
import { addManualGroups } from './sources/manual-entries.ts';
import { addTraining } from './sources/training.ts';
import { setTarget } from './target.ts';

const NOTICE = 'New front-desk computers are being rolled out. Please restart yours when it asks you to.';

const COMPUTERS_WITHOUT_AGENT = 14;

async function addHotel(
  services: Needs<'db' | 'clock'>,
  change: ScoreChange,
  hotel: DemoHotel,
): Promise<number> {
  const { code, name, color, address, computers } = hotel;
  const { pid } = await addProperty(services, {
    code,
    name,
    color,
    address,
    tags: tagsOf(hotel),
    status: code === FEATURED.closed ? 'closed' : 'open',
    expected_machines: computers + (code === FEATURED.missingAgents ? COMPUTERS_WITHOUT_AGENT : 0),
  });
  await storeThumbnail(change, pid, { media_type: 'image/png', bytes: pictureOf(hotel) });
  return pid;
}

/** Sites are linked before their first sync, so that no day is ever scored with only some of the links. */
function addSites(trx: Transaction, { source, sites }: DemoVendor, hotelIds: Map<DemoHotel, number>) {
  const rows = sites.map(({ externalId, name, hotel, isGuest = false }) => ({
    source,
    external_id: externalId,
    name,
    is_guest: isGuest,
    property_id: (hotel && hotelIds.get(hotel)) ?? null,
  }));
  return insertMany(trx, 'sites', rows);
}

/** Stores what an admin would have entered at the very start: once, and all or nothing. */
export async function setUp(services: Services, { vendors }: Demo): Promise<void> {
  // Any user row means that setup has run, since users are only soft-deleted.
  if (await services.db.selectFrom('users').select('id').limit(1).executeTakeFirst()) return;

  await services.scores.change(async (change) => {
    const { trx } = change;
    const inside = { ...services, db: trx };
    const hotelIds = new Map<DemoHotel, number>();
    for (const hotel of DEMO_HOTELS) hotelIds.set(hotel, await addHotel(inside, change, hotel));
    await addHotel(inside, change, UNMONITORED_HOTEL);
    for (const user of [...Object.values(DEMO_USERS), ...OTHER_USERS]) await addUser(inside, user);
    await addManualGroups(change);
    await addTraining(change, hotelIds);
    await setTarget(trx);
    for (const vendor of vendors) await addSites(trx, vendor, hotelIds);
    await updateSource(trx, 'sentinelOne').set({ display_text: NOTICE }).execute();
  });
}
