import type { Language } from '#contract/fields.ts';
import { consume, type RateLimit } from '#server/accounts/rate-limits/limits.ts';
import { clearLockOut, countCodeTo } from '#server/accounts/rate-limits/lock-out.ts';
import { languageOf } from '#server/accounts/users/language.ts';
import { findUserWithAccess } from '#server/accounts/users/queries.ts';
import { createAudit, visitor } from '#server/api/audit/audit.ts';
import { PATIENCE_OF_A_CALL_MS } from '#server/platform/mail/mailer.ts';
import { Refusal } from '#server/platform/problems/failure.ts';
import type { Needs } from '#server/platform/services.ts';
import { translator } from '#server/platform/translation/translate.ts';
import { CODE_LIFE_MINUTES, issueCode, redeemCode } from './codes.ts';

/** A whole office may share one client address. */
const CODES_PER_CLIENT: RateLimit = { name: 'codes-from', allowed: 60, minutes: 10 };
const TRIES_PER_CLIENT: RateLimit = { name: 'tries-from', allowed: 200, minutes: 10 };

type SignInNeeds = Needs<'db' | 'clock' | 'calendar' | 'vault' | 'mailer' | 'showSignInCode' | 'settings'>;

function codeMail(to: string, code: string, language: Language) {
  const t = translator(language);
  return {
    to,
    subject: t('codeMail.subject'),
    text: t('codeMail.text', { code, minutes: CODE_LIFE_MINUTES }),
  };
}

const mailFailed = (cause: unknown) => {
  throw new Refusal(503, 'mail_not_sent', {}, { cause });
};

function requireCodesOn({ settings }: SignInNeeds) {
  if (settings.signIn.ssoOnly) throw new Refusal(403, 'sso_only');
}

/** Gives what to answer as `sent`. */
export async function requestCode(
  services: SignInNeeds,
  { email, language, client }: { email: string; language?: Language; client: string },
): Promise<boolean> {
  const { mailer, settings } = services;
  requireCodesOn(services);
  await consume(services, CODES_PER_CLIENT, client);
  await countCodeTo(services, email);

  const user = await findUserWithAccess(services, email);
  if (!user) {
    if (settings.revealUnknownAccounts) return false;
    // So that an unknown address takes about as long, and fails alike when the mail server is down.
    await mailer?.verify().catch(mailFailed);
    return true;
  }

  const code = await issueCode(services, user.id, language ?? null);
  const mail = codeMail(email, code, language ?? languageOf(user));
  if (mailer) await mailer.send(mail, AbortSignal.timeout(PATIENCE_OF_A_CALL_MS)).catch(mailFailed);
  else services.showSignInCode(email, code);
  return true;
}

/** Gives the id of the user whom the code was sent to. */
export async function checkCode(
  services: SignInNeeds,
  { email, code, client }: { email: string; code: string; client: string },
): Promise<number> {
  requireCodesOn(services);
  await consume(services, TRIES_PER_CLIENT, client);
  const user = await findUserWithAccess(services, email);
  if (!user || !(await redeemCode(services, user.id, code.replaceAll(/\s/g, '')))) {
    await createAudit(services, visitor(email, client)).recordAlone({
      kind: 'sign-in',
      action: 'sign-in-refused',
      hotels: [],
    });
    throw new Refusal(401, 'wrong_code');
  }

  await clearLockOut(services.db, email);
  return user.id;
}
