import { finished } from 'node:stream';
import type { FastifyReply } from 'fastify';
import { Refusal } from '#server/platform/problems/failure.ts';
import { MINUTE_MS } from '#server/platform/time/calendar.ts';
import type { Attachment } from '../files/attachments.ts';

/** With the CSVs, these stay within a zip without zip64, which every system opens: 4 GiB and 65,535 files. */
const MOST_ATTACHED = { gigabytes: 3, files: 60_000 };

/** On each server. */
const MOST_PACKS_AT_ONCE = 2;

/** A client that reads nothing for this long is cut off, so that it keeps nobody else from a pack. */
const LONGEST_STALL_MS = 2 * MINUTE_MS;

export async function withinLimits(found: AsyncIterable<Attachment>): Promise<Attachment[]> {
  const attachments: Attachment[] = [];
  let bytes = 0;
  for await (const attachment of found) {
    attachments.push(attachment);
    bytes += attachment.size;
    if (attachments.length > MOST_ATTACHED.files || bytes > MOST_ATTACHED.gigabytes * 1e9)
      throw new Refusal(413, 'pack_too_large', MOST_ATTACHED);
  }
  return attachments;
}

/** Gives the function by which an answer takes a place until it ends. Its signal says when that is. */
export function createPlaces(): (reply: FastifyReply) => AbortSignal {
  let taken = 0;
  return ({ raw: response }) => {
    if (taken >= MOST_PACKS_AT_ONCE) throw new Refusal(429, 'packs_busy', { most: MOST_PACKS_AT_ONCE });
    taken++;
    const ended = new AbortController();
    response.setTimeout(LONGEST_STALL_MS);
    finished(response, () => {
      taken--;
      ended.abort();
    });
    return ended.signal;
  };
}
