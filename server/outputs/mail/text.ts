import { oneLine } from '#contract/alert-words.ts';
import type { Translate } from '#contract/explanation-words.ts';
import type { Language } from '#contract/fields.ts';
import { readTranslator } from '#server/engine/own-sources/names.ts';
import type { Needs } from '#server/engine/services.ts';
import { createFormat, type Format } from '#server/outputs/reports/pdf/format.ts';
import type { Day } from '#server/platform/time/calendar.ts';
import type { Translator } from '#server/platform/translation/translate.ts';

/** Lines. Those that are null are left out, and no name within one can break it. */
export type Paragraph = (string | null)[];

/** What it takes to word a mail for one reader. */
export interface Writer {
  t: Translate;
  format: Format;
  /** Null when the server does not know its own address. */
  link: (path: string) => string | null;
  /** The group's day at an instant in ISO 8601. */
  dayOf: (instant: string) => Day;
}

export const writerFor = (
  { settings: { publicUrl }, calendar }: Needs<'settings' | 'calendar'>,
  language: Language,
  translator: Translator,
): Writer => ({
  t: translator(language),
  format: createFormat(language),
  link: (path) => publicUrl && publicUrl + path,
  dayOf: (instant) => calendar.dayOf(new Date(instant)),
});

export const readWriter = async (services: Needs<'db' | 'settings' | 'calendar'>, language: Language) =>
  writerFor(services, language, await readTranslator(services.db));

/** Someone's own words, marked so that no line of them can pass for ours. */
export const quoted = (text: string) => text.split(/\r?\n/).map((line) => `> ${line}`);

/** The footer says why the reader gets this mail. */
export const mailText = (paragraphs: Paragraph[], footer: Paragraph): string =>
  [...paragraphs, ['-- ', ...footer]]
    .map((lines) =>
      lines
        .filter((line) => line !== null)
        .map(oneLine)
        .join('\n'),
    )
    .filter(Boolean)
    .join('\n\n');

export const subscriberFooter = ({ t, link }: Writer): Paragraph => [
  t('alerts.mail.footer'),
  link('/account'),
];
