import type { KnownBlock, PlainTextElement } from '@slack/types';
import type { Message } from './message.ts';

/** Slack's three control characters. Without them no text can be a mention or a labelled link. */
const escaped = (text: string) =>
  text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');

const plain = (text: string): PlainTextElement => ({ type: 'plain_text', text: escaped(text), emoji: false });

/** The fallback cannot be plain text, and Slack has no escape for an emoji or an address. Such a name is left out. */
const ORDINARY_NAME = /^[\p{L}\p{M}\p{N} '’,&()-]+$/u;

const LONGEST_HEADER = 150;

function fallbackOf({ title, topic, source, hotel = '' }: Message): string {
  const heading = source === undefined || ORDINARY_NAME.test(source) ? title : topic;
  return escaped(ORDINARY_NAME.test(hotel) ? `${heading} · ${hotel}` : heading);
}

export function slackPayload(message: Message) {
  const { lines, notes, link } = message;
  const title = plain(message.title);
  const blocks: KnownBlock[] = [
    { type: title.text.length > LONGEST_HEADER ? 'section' : 'header', text: title },
  ];
  for (const line of lines) blocks.push({ type: 'section', text: plain(line.hotel + line.text) });
  if (notes.length > 0) blocks.push({ type: 'context', elements: [plain(notes.join(' '))] });
  // Not a button: Slack expects an app to answer each press of one, even if it only opens an address.
  if (link) {
    const text = `<${escaped(link.url)}|${link.label}>`;
    blocks.push({ type: 'section', text: { type: 'mrkdwn', text, verbatim: true } });
  }
  return {
    text: fallbackOf(message),
    blocks,
    unfurl_links: false,
    unfurl_media: false,
  };
}
