import type { Message } from './message.ts';

/** The first with `RichTextBlock`. Teams renders up to 1.5. */
const CARD_VERSION = '1.2';

const COLORS = { bad: 'attention', warning: 'warning', good: 'good', neutral: 'default' };

/** Inside the opening of a date function or of a mention. Neither is read across two runs. */
const INSIDE_MARKUP = /(?<=\{)(?=\{(?:DATE|TIME))|(?<=<)(?=\/?at\b)/iu;

/** Markdown applies in a `TextBlock`, but not in a `TextRun`. */
const runs = (text: string, style?: object) =>
  text
    .split(INSIDE_MARKUP)
    .filter(Boolean)
    .map((part) => ({ type: 'TextRun', text: part, ...style }));

export function teamsPayload({ title, tone, lines, notes, link }: Message) {
  const body = [
    { type: 'RichTextBlock', inlines: runs(title, { size: 'large', weight: 'bolder', color: COLORS[tone] }) },
    ...lines.map(({ hotel, text }) => ({
      type: 'RichTextBlock',
      inlines: [...runs(hotel, { weight: 'bolder' }), ...runs(text)],
    })),
    ...notes.map((text) => ({ type: 'TextBlock', text, isSubtle: true, wrap: true })),
  ];
  return {
    type: 'message',
    attachments: [
      {
        contentType: 'application/vnd.microsoft.card.adaptive',
        contentUrl: null,
        content: {
          $schema: 'http://adaptivecards.io/schemas/adaptive-card.json',
          type: 'AdaptiveCard',
          version: CARD_VERSION,
          msteams: { width: 'Full' },
          body,
          actions: link ? [{ type: 'Action.OpenUrl', title: link.label, url: link.url }] : [],
        },
      },
    ],
  };
}
