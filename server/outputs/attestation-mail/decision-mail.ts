import type { Attestation } from '#contract/calls/attestations.ts';
import type { Needs } from '#server/engine/services.ts';
import { attestationDecided, type AttestationDecided } from '#server/features/attestations/events.ts';
import { readAttestationsById } from '#server/features/attestations/queries.ts';
import type { MailKind } from '#server/outputs/mail/handler.ts';
import { quoted, readWriter, type Paragraph, type Writer } from '#server/outputs/mail/text.ts';
import { linkToHotel, MOST_EVENTS, namesOf, subjectOf, textOf } from './words.ts';

export const DECISION_MAIL = 'send-attestation-decisions';

function wordDecision(writer: Writer, attestation: Attestation): Paragraph {
  const { t, format } = writer;
  const { status, decided_by, reason, valid_until, property_pid } = attestation;
  return [
    t('attestationMail.heading', namesOf(attestation)),
    t(`attestationMail.lines.${status}`, { by: decided_by ?? '' }),
    ...(reason ? quoted(reason) : []),
    valid_until && t('attestationMail.countsUntil', { day: format.date(valid_until) }),
    linkToHotel(writer, property_pid),
  ];
}

export const decisionMail = (
  services: Needs<'clock' | 'calendar' | 'settings'>,
): MailKind<AttestationDecided> => ({
  name: DECISION_MAIL,
  event: attestationDecided,
  batchSize: MOST_EVENTS,

  /** Nobody is told of their own decision. */
  async recipients(trx, { attestationId }) {
    const submitters = await trx
      .selectFrom('attestations')
      .select('submitted_by')
      .where('id', '=', attestationId)
      .whereRef('submitted_by', '<>', 'decided_by')
      .execute();
    return submitters.map(({ submitted_by }) => submitted_by);
  },

  async compose(db, reader, payloads) {
    const ids = payloads.map(({ attestationId }) => attestationId);
    const byId = await readAttestationsById({ ...services, db }, reader, ids);
    const decided = ids.flatMap((id) => byId.get(id) ?? []);
    if (decided.length === 0) return undefined;

    const writer = await readWriter({ ...services, db }, reader.language);
    const paragraphs = decided.map((one) => wordDecision(writer, one));
    return { subject: subjectOf(writer, decided, ({ status }) => status), text: textOf(writer, paragraphs) };
  },
});
