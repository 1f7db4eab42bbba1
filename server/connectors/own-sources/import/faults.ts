// What makes two rows the same subject or open item, in one file and from one file to the next.
import { hash } from 'node:crypto';
import type { OwnCheck } from '#contract/calls/own-sources.ts';
import type { CheckKind } from '#contract/catalogue/own-sources.ts';
import type { Fault } from '#server/engine/own-sources/tables.ts';

export interface Item {
  subject: string;
  id: string;
  detail: string;
}

export const LONGEST_SUBJECT = 300;
const LONGEST_DETAIL = 500;
const DIGEST_LENGTH = 20;

const plain = (text: string) => text.toLowerCase().replaceAll(/\s+/g, ' ');

function digestOf(parts: string[]) {
  if (parts.every((part) => part === '')) return undefined;
  return hash('sha256', parts.map(plain).join('\n')).slice(0, DIGEST_LENGTH);
}

/** Undefined for a row that names nothing. */
export function identityOf(kind: CheckKind, { subject, id, detail }: Item): string | undefined {
  if (kind === 'share') return digestOf([subject]);
  return digestOf(id === '' ? [subject, '', detail] : [subject, id]);
}

export const identityIn = (key: string) => key.slice(-DIGEST_LENGTH);

const shortened = (text: string, longest: number) =>
  text.length > longest ? `${text.slice(0, longest - 1).toWellFormed()}…` : text;

/** As its finding shows it. */
export function wordsOf(kind: CheckKind, { subject, id, detail }: Item): Omit<Fault, 'key'> {
  const text = shortened(detail, LONGEST_DETAIL).replaceAll(/\s+/g, ' ');
  const showsId = kind === 'open' && !text.includes(id);
  const described = showsId ? (text && `${text} (${id})`) || id : text;
  return subject === ''
    ? { subject: shortened(described, LONGEST_SUBJECT), detail: '' }
    : { subject, detail: described };
}

export const faultOf = (check: OwnCheck, hotelId: number, identity: string, item: Item): Fault => ({
  key: `${check.id}:${hotelId}-${identity}`,
  ...wordsOf(check.kind, item),
});
