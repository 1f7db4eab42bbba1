// What the reminders and the mail about decisions share. There is no I/O here.
import { oneLine } from '#contract/alert-words.ts';
import type { Attestation } from '#contract/calls/attestations.ts';
import { groupBy } from '#contract/group-by.ts';
import { mailText, type Paragraph, type Writer } from '#server/outputs/mail/text.ts';

/** Events that have piled up for one reader go out as one mail, this many at a time. */
export const MOST_EVENTS = 100;
/** One mail names this many attestations, and counts the rest. */
const MOST_NAMED = 50;

const LIST_PATH = '/work?view=attestations';

type Named = Pick<Attestation, 'name' | 'property_name'>;

export const namesOf = ({ name, property_name }: Named) => ({
  name: oneLine(name),
  hotel: oneLine(property_name),
});

export const linkToHotel = ({ link }: Writer, hotelId: number) => link(`${LIST_PATH}&hotel=${hotelId}`);

/** Names the attestation of each topic if it is alone there, and otherwise counts them. */
export function subjectOf<One extends Named>(
  { t }: Writer,
  all: One[],
  topicOf: (one: One) => string,
): string {
  const parts = [...groupBy(all, topicOf)].map(([topic, own]) =>
    t(`attestationMail.subjects.${topic}`, { ...namesOf(own[0]), count: own.length }),
  );
  return parts.join(', ');
}

export function textOf({ t, link }: Writer, paragraphs: Paragraph[]): string {
  const count = paragraphs.length - MOST_NAMED;
  const leftOut = count > 0 ? [t('attestationMail.leftOut', { count }), link(LIST_PATH)] : [];
  return mailText([...paragraphs.slice(0, MOST_NAMED), leftOut], [t('attestationMail.footer')]);
}
