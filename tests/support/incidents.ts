import type { ApiClient } from './api-client.ts';

const SOURCE = '/api/threatspikelabs';
const HEADER = 'site,category,date,false_positive,id';

/** Tells the server that these hotels' sites were heard from just now, with these rows of incidents. */
export function hearFrom(admin: ApiClient, hotels: { code: string }[], rows: string[] = []) {
  const sites = hotels.map(({ code }) => code).join();
  return admin.post(`${SOURCE}/import?sites=${sites}`, Buffer.from([HEADER, ...rows].join('\n')));
}

/** A hotel that ThreatSpike alone scores, at 100. Its site is named as its code. */
export async function addCleanHotel(admin: ApiClient, code: string, fields = {}) {
  const hotel = await admin.createHotel(code, fields);
  await admin.post(`${SOURCE}/sites`, { name: code });
  await admin.link('threatSpikeLabs', code, hotel.name);
  await hearFrom(admin, [hotel]);
  return hotel;
}

/** Reports an incident, or with `isFalse` takes that one back. `lateral-movement` caps a hotel at 70. */
export const reportIncident = (
  admin: ApiClient,
  hotel,
  type: string,
  { at = new Date(), isFalse = false } = {},
) =>
  hearFrom(admin, [hotel], [[hotel.code, type, at.toISOString(), isFalse, `${hotel.code}-${type}`].join()]);
