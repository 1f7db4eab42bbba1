import type { Language } from '#contract/fields.ts';
import logo from '#resources/icons/icon.svg?raw';
import { translator } from '#server/platform/translation/translate.ts';
import styles from './page.css?raw';

const escape = (text: string) => text.replaceAll(/[&<>"']/g, (mark) => `&#${mark.codePointAt(0)};`);
const paragraph = (text: string) => `<p>${escape(text)}</p>`;

const page = (language: Language, title: string, content: string[]) => `<!doctype html>
<html lang="${language}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${escape(title)}</title>
<style>${styles}</style>
<main><div aria-hidden="true">${logo}</div><h1>${escape(title)}</h1>${content.join('')}</main>
</html>`;

/** Takes a click every time, so that another program cannot sign on unseen through a browser that is signed in. */
export function confirmationPage(language: Language, email: string, link: string): string {
  const t = translator(language);
  return page(language, t('signOn.confirmTitle'), [
    `<p>${escape(t('signOn.confirm'))} <strong>${escape(email)}</strong></p>`,
    paragraph(t('signOn.confirmWarning')),
    `<a href="${escape(link)}">${escape(t('signOn.openApp'))}</a>`,
    paragraph(t('signOn.closeHint')),
  ]);
}

export function signedInPage(language: Language): string {
  const t = translator(language);
  return page(language, t('signOn.signedIn'), [paragraph(t('signOn.goBack'))]);
}

export function failurePage(language: Language, code: string): string {
  const t = translator(language);
  return page(language, t('signOn.failed'), [
    paragraph(t(`problems.${code}`)),
    paragraph(t('signOn.retryHint')),
  ]);
}
