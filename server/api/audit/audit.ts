import { sql } from 'kysely';
import type { AuditEntry, AuditKind } from '#contract/calls/audit.ts';
import { LANGUAGES } from '#contract/fields.ts';
import { tagKey } from '#contract/tags.ts';
import type { Caller } from '#server/api/access/caller.ts';
import { requireHotels, type HotelRights } from '#server/api/access/hotel-rights.ts';
import { requireTags, type TagRights } from '#server/api/access/tag-rights.ts';
import type { Database, Transaction } from '#server/platform/database/database.ts';
import { json, storable } from '#server/platform/database/sql.ts';
import type { Needs } from '#server/platform/services.ts';
import { translator } from '#server/platform/translation/translate.ts';
import { differences } from './differences.ts';

export interface Actor extends Pick<AuditEntry, 'via' | 'ip'> {
  userId?: number;
  email: string;
  hotels: HotelRights;
  /** None unless given. */
  tagRights?: TagRights;
}

/** Whoever has the server's own computer, where there is no sign-in. */
export const OPERATOR: Actor = { email: 'hotel-posture', via: 'command', ip: null, hotels: 'all' };

export const actorOf = ({ userId, email, hotels, tagRights, token }: Caller, ip: string): Actor => ({
  userId,
  email,
  hotels,
  tagRights,
  via: token.kind,
  ip,
});

/** Someone who is signing in, and may turn out to be nobody. */
export const visitor = (email: string, ip: string): Actor => ({ email, via: 'session', ip, hotels: [] });

export interface AuditEvent {
  /** `auditActions.<action>` words it. */
  action: string;
  /** By default a change. */
  kind?: AuditKind;
  /** Every hotel that it touches or that its values name: none for one's own account. By default, the whole group. */
  hotels?: HotelRights;
  /** The tags by which it reaches hotels, now or later. The actor must hold them, and so must a reader. */
  tags?: string[];
  /** By default the `name`, `title` or `email` among the values. */
  subject?: string;
  /** Values as the API answers them, so with secrets masked. Of two states, only the differences are kept. */
  before?: object;
  after?: object;
  /** The request's body, which tells a replaced secret from a kept one. */
  sent?: object;
}

export interface Audit {
  /**
   * Writes the entry in the change's own transaction, so that neither is stored without the other. Read `before`
   * there too, under the change's lock. It refuses, and so rolls back, a change beyond the actor's hotels.
   */
  record(trx: Transaction, event: AuditEvent): Promise<void>;
  /** For what stores nothing else, such as an export. */
  recordAlone(event: AuditEvent): Promise<void>;
}

function subjectOf({ before, after }: AuditEvent): string {
  const { name, title, email } = { ...before, ...after } as Record<string, unknown>;
  return [name, title, email].find((label) => typeof label === 'string') ?? '';
}

export function createAudit({ db, clock }: Needs<'db' | 'clock'>, actor: Actor): Audit {
  async function write(db: Database, event: AuditEvent) {
    const { action, kind = 'change', hotels = 'all', tags = [], subject = subjectOf(event) } = event;
    requireHotels(actor.hotels, hotels);
    if (actor.hotels !== 'all') requireTags(actor.tagRights ?? [], tags);

    const { before, after } = differences(event.before, event.after, event.sent);
    // So that a search finds an entry by the words that the page shows for it.
    const wordings = LANGUAGES.map((language) => translator(language)(`auditActions.${action}`));
    const searched = [actor.email, actor.ip, action, ...wordings, subject, JSON.stringify([before, after])];
    await db
      .insertInto('audit_entries')
      .values({
        at: clock.now(),
        actor: actor.email,
        via: actor.via,
        ip: actor.ip,
        kind,
        action,
        subject,
        before: before && json(before),
        after: after && json(after),
        searched: sql`fold(${storable(searched.join('\n'))})`,
        // Left out for the operator, who may back up a database from before these columns.
        actor_id: actor.userId,
        property_ids: hotels === 'all' ? undefined : hotels,
        tag_keys: tags.length > 0 ? tags.map(tagKey) : undefined,
      })
      .execute();
  }

  return { record: write, recordAlone: (event) => write(db, event) };
}
