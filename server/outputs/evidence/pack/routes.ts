import { Readable } from 'node:stream';
import { downloadPack, packFileName } from '#contract/calls/evidence-pack.ts';
import { route, type Incoming, type Route } from '#server/api/http/route.ts';
import type { Needs } from '#server/engine/services.ts';
import { readNewestDay } from '#server/outputs/attention/records.ts';
import { Refusal } from '#server/platform/problems/failure.ts';
import type { Day } from '#server/platform/time/calendar.ts';
import type { Period } from '#server/platform/time/periods.ts';
import { askedPeriod } from '../asked.ts';
import { findAttachments } from '../files/attachments.ts';
import { withNames } from '../files/names.ts';
import { entriesOf, type Pack } from './contents.ts';
import { createPlaces, withinLimits } from './limits.ts';
import { zipOf } from './zip.ts';

type PackNeeds = Needs<'clock' | 'calendar' | 'cache' | 'scores'>;
type Asked = Incoming<typeof downloadPack>;

/** Days that are recorded only later would change the pack. */
async function recordMissedDays({ cache, scores }: PackNeeds, today: Day) {
  const { newestDay } = await readNewestDay(cache);
  if (newestDay !== null && newestDay < today) await scores.update();
}

function hotelsAskedFor({ body, untagged }: Asked) {
  if (body.propertyPids?.length) return 'chosen';
  return untagged.caller.hotels === 'all' ? 'group' : 'rights';
}

/** Does all that can still be refused in words. */
async function preparePack(services: PackNeeds, asked: Asked, { first, last }: Period): Promise<Pack> {
  const { clock, calendar } = services;
  const { db, body, caller, tags } = asked;
  const now = clock.now();
  const isUnfinished = last >= calendar.dayOf(now);
  await recordMissedDays(services, calendar.dayOf(now));

  const [start, end] = [calendar.startOf(first), isUnfinished ? now : calendar.endOf(last)];
  const scope = await withNames({ db, calendar, from: first, to: last, start, end });
  if (scope.hotels.length === 0) throw new Refusal(404, 'pack_has_no_hotels');
  return {
    scope,
    unfinishedTo: isUnfinished ? body.to : null,
    attachments: await withinLimits(findAttachments(scope)),
    reader: caller,
    index: {
      language: body.language ?? caller.language,
      takenBy: caller.email,
      takenAt: now,
      tags,
      hotels: hotelsAskedFor(asked),
    },
  };
}

export function packRoutes(services: PackNeeds): Route[] {
  const { clock, calendar } = services;
  const takePlace = createPlaces();
  return [
    route(downloadPack, async (asked) => {
      const { body, caller, tags, audit, request, reply } = asked;
      const period = askedPeriod(body, calendar.dayOf(clock.now()));
      const stopped = takePlace(reply);
      const pack = await preparePack(services, asked, period);
      const { from, to, hotels } = pack.scope;
      await audit.recordAlone({
        kind: 'export',
        action: 'pack-downloaded',
        hotels: caller.hotels,
        subject: packFileName({ from, to }),
        after: { from, to, tags: tags.join(', ') || undefined, hotels: hotels.length },
      });

      const zip = zipOf(entriesOf(services, pack, stopped), pack.index.takenAt);
      const stream = Readable.from(zip, { objectMode: false }).on('error', (error) => {
        if (!stopped.aborted) request.log.error({ err: error }, 'An evidence pack broke off');
      });
      return { stream, mediaType: 'application/zip', fileName: packFileName({ from, to }) };
    }),
  ];
}
