// What the changes of this folder share.
import type { Attestation } from '#contract/calls/attestations.ts';
import type { Caller } from '#server/api/access/caller.ts';
import type { Audit } from '#server/api/audit/audit.ts';
import type { Transaction } from '#server/platform/database/database.ts';
import { Refusal } from '#server/platform/problems/failure.ts';
import type { Needs } from '#server/platform/services.ts';

export type Actor = Needs<'db' | 'clock' | 'calendar'> & { caller: Caller; audit: Audit };

/** Keeps the hotel from being deleted until the transaction ends. */
export async function lockUnsoldHotel(trx: Transaction, hotelId: number) {
  const hotels = trx.selectFrom('properties').select(['name', 'status']);
  const hotel = await hotels.where('id', '=', hotelId).forKeyShare().executeTakeFirst();
  if (!hotel) throw new Refusal(404, 'no_such_property');
  if (hotel.status === 'sold') throw new Refusal(409, 'attestation_hotel_sold');
  return hotel;
}

const auditValues = ({ status, note, reason, valid_until, files, is_self_approved }: Attestation) => ({
  status,
  note,
  reason,
  valid_until,
  files: files.map(({ name, sha256 }) => `${name} (SHA-256 ${sha256})`),
  is_self_approved,
});

/** An audit entry, but for its action. */
export const auditEventOf = (after: Attestation, before?: Attestation) => ({
  hotels: [after.property_pid],
  subject: `${after.property_name}: ${after.name}`,
  before: before && auditValues(before),
  after: auditValues(after),
});
