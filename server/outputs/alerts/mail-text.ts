import type { Translate } from '#contract/explanation-words.ts';
import type { Settings } from '#server/platform/settings/settings.ts';

type Paragraph = (string | null)[];

/** Null when the server does not know its own address. */
export const linkTo = ({ publicUrl }: Settings, path: string) => publicUrl && publicUrl + path;

/** Paragraphs of lines, then why the reader gets this mail. Lines that are null are left out. */
export const mailText = (t: Translate, settings: Settings, paragraphs: Paragraph[]): string =>
  [...paragraphs, ['-- ', t('alerts.mail.footer'), linkTo(settings, '/account')]]
    .map((lines) => lines.filter((line) => line !== null).join('\n'))
    .filter(Boolean)
    .join('\n\n');
