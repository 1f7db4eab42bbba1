import type { VendorId } from '#contract/catalogue/index.ts';
import type { HotelScope } from '#server/engine/assessor.ts';
import type { Database } from '#server/platform/database/database.ts';
import type { Calendar } from '#server/platform/time/calendar.ts';
import { hotelSize } from '#server/scoring/curves.ts';
import type { Readings } from '#server/scoring/types.ts';
import { DEMO_HOTELS, type DemoHotel } from './hotels.ts';
import type { DemoVendor } from './sources/demo-vendor.ts';
import { demoDnsFilter } from './sources/dnsfilter.ts';
import { demoFortinet } from './sources/fortinet.ts';
import { demoSentinelOne } from './sources/sentinelone.ts';
import { demoThreatSpike } from './sources/threatspikelabs.ts';
import { createStory, type Story, type StoryDay } from './story.ts';

/** SentinelOne syncs first, since its agents give each hotel its size. */
const VENDORS = [demoSentinelOne, demoFortinet, demoDnsFilter, demoThreatSpike];

export interface Demo {
  story: Story;
  vendors: DemoVendor[];
}

/** The story begins when the database was made, so every opening continues the same one. */
export async function loadDemo(db: Database, calendar: Calendar): Promise<Demo> {
  const { created_at } = await db.selectFrom('installation').select('created_at').executeTakeFirstOrThrow();
  const story = createStory(created_at, calendar);
  return { story, vendors: VENDORS.map((invent) => invent(story)) };
}

/** The invented hotels by their id, less any that a visitor has deleted or given another code. */
export async function demoHotelsById(db: Database): Promise<Map<number, DemoHotel>> {
  const rows = await db.selectFrom('properties').select(['id', 'code']).execute();
  const ids = new Map(rows.map(({ id, code }) => [code, id]));
  return new Map(
    DEMO_HOTELS.flatMap((hotel) => {
      const id = ids.get(hotel.code);
      return id === undefined ? [] : [[id, hotel]];
    }),
  );
}

/** What the engine knows of a hotel at one source. Levels alone need none of it. */
type Known = (source: VendorId) => Pick<HotelScope, 'sites' | 'openSpells'>;
const NOTHING_KNOWN: Known = () => ({ sites: [], openSpells: [] });

/** What each vendor would have said of a hotel at the end of a day. */
export const inventAssessments = (
  { story, vendors }: Demo,
  hotel: DemoHotel,
  day: StoryDay,
  known = NOTHING_KNOWN,
) =>
  vendors.map((vendor) => {
    const { source } = vendor;
    const heardOn = vendor.lastHeard?.(hotel, day) ?? day;
    const asOf = story.momentOn(heardOn, 1);
    const scope = {
      ...known(source),
      hotelId: hotel.number,
      asOf,
      size: hotelSize(hotel.computers),
      falsePositives: new Set<string>(),
    };
    return { ...vendor.assessOn(hotel, heardOn, scope), source, asOf };
  });

export function readingsOf(assessments: ReturnType<typeof inventAssessments>): Readings {
  const readings: Readings = {};
  for (const { source, levels, asOf } of assessments) {
    if (levels) readings[source] = { ...levels, arrivedAt: asOf.toISOString() };
  }
  return readings;
}

export const inventReadings = (demo: Demo, hotel: DemoHotel, day: StoryDay) =>
  readingsOf(inventAssessments(demo, hotel, day));
