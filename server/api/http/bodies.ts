import type { FastifyInstance } from 'fastify';
import { isStorable } from '#server/platform/database/sql.ts';
import { Refusal } from '#server/platform/problems/failure.ts';

/** Takes an empty body for none, since many clients name JSON as the type of every request. */
export function acceptJson(app: FastifyInstance): void {
  const parse = app.getDefaultJsonParser('error', 'error');
  app.removeAllContentTypeParsers();
  app.addContentTypeParser<string>('application/json', { parseAs: 'string' }, (request, body, done) => {
    if (body.trim() === '') done(null, undefined);
    else void parse(request, body, done);
  });
  app.addContentTypeParser<string>('*', { parseAs: 'string' }, (_request, body, done) => {
    done(body === '' ? null : new Refusal(400, 'not_json'), undefined);
  });
}

/** Leaves the body unread whatever its type, for the handler to stream. */
export function acceptFiles(app: FastifyInstance): void {
  app.removeAllContentTypeParsers();
  app.addContentTypeParser('*', (_request, _payload, done) => done(null, undefined));
}

/** Refuses text that the database could not keep as it was sent. */
export function refuseUnstorable(value: unknown, field = ''): void {
  if (typeof value === 'string' && !isStorable(value)) throw new Refusal(400, 'unstorable_text', { field });
  if (typeof value !== 'object' || value === null) return;

  for (const [key, part] of Object.entries(value)) {
    refuseUnstorable(key, field);
    refuseUnstorable(part, Array.isArray(value) ? field : key);
  }
}
