import { LARGEST_TABLE_BYTES } from '#contract/calls/imports.ts';
import { importOwnResults, inspectOwnFile, LONGEST_MAPPING_BYTES } from '#contract/calls/own-imports.ts';
import { readUpload } from '#server/api/http/files.ts';
import { route, type Route } from '#server/api/http/route.ts';
import type { Needs } from '#server/engine/services.ts';
import { Refusal } from '#server/platform/problems/failure.ts';
import { readOwnSource } from '../queries.ts';
import { forPushToken } from './answer.ts';
import { importResults } from './import.ts';
import { inspectFile } from './inspect.ts';
import { readHotels } from './store.ts';

export const importRoutes = (services: Needs<'clock' | 'calendar' | 'scores'>): Route[] => [
  route(importOwnResults, async ({ db, params, query, body, caller, audit }) => {
    const onlyPushes = caller.token.pushSource !== null;
    if (onlyPushes && query.mapping_bytes) throw new Refusal(403, 'push_only_token');
    const upload = await readUpload(
      body,
      LARGEST_TABLE_BYTES + (query.mapping_bytes ? LONGEST_MAPPING_BYTES : 0),
    );
    const answer = await importResults({ ...services, db, audit }, params.pid, upload, query);
    return onlyPushes ? forPushToken(answer) : answer;
  }),

  route(inspectOwnFile, async ({ db, params, query, body }) => {
    const file = await readUpload(body, LARGEST_TABLE_BYTES);
    return inspectFile(file, await readOwnSource(db, params.pid), await readHotels(db), query.encoding);
  }),
];
