import i18next, { t } from 'i18next';
import { useEffect, useState } from 'react';
import { isEmail } from '#contract/fields.ts';
import type { Problem } from '#contract/problem.ts';
import { wordProblem } from '#renderer/shared/api/problem.ts';
import { useAction } from '#renderer/shared/api/use-action.ts';
import { bridge } from '#renderer/shared/host/bridge.ts';
import { currentLanguage } from '#renderer/shared/language.ts';

/** Worded at each render, so that a message follows a change of language. */
type Wording = () => string;

/** A plain v1 server refuses without a cause that we know, which can then only be the usual one. */
function wordFailure(problem: Problem, usualCause: string): string {
  const status = Number(problem.values?.status);
  const isBareRefusal = problem.code === 'server_answer_unexpected' && status < 500 && status !== 429;
  return isBareRefusal || !i18next.exists(`problems.${problem.code}`, { ...problem.values })
    ? usualCause
    : wordProblem(problem);
}

/** The two steps of signing in by e-mail. */
export function useCodeSignIn(knownEmail = '') {
  const [email, setEmail] = useState(knownEmail);
  const [code, setCode] = useState('');
  const [isCodeSent, setCodeSent] = useState(false);
  const [shownCode, setShownCode] = useState<string>();
  const [errors, setErrors] = useState<{ email?: Wording; code?: Wording }>({});

  useEffect(() => bridge.subscribe((event) => event.type === 'sign-in-code' && setShownCode(event.code)), []);

  async function sendCode() {
    const outcome = await bridge.sendCode(email.trim(), currentLanguage());
    const unknown = () => t('signIn.unknownAccount');
    if (!outcome.ok) return setErrors({ email: () => wordFailure(outcome.problem, unknown()) });
    if (!outcome.sent) return setErrors({ email: unknown });
    setCode('');
    setCodeSent(true);
  }

  async function verifyCode() {
    const outcome = await bridge.verifyCode(email.trim(), code.trim());
    if (!outcome.ok) setErrors({ code: () => wordFailure(outcome.problem, t('signIn.wrongCode')) });
  }

  const step = useAction((run: () => Promise<void>) => run());
  function attempt(run: () => Promise<void>) {
    if (step.isPending) return;
    if (!isEmail(email.trim())) return setErrors({ email: () => t('signIn.invalidEmail') });
    setErrors({});
    step.mutate(run);
  }

  return {
    email,
    code,
    errors: { email: errors.email?.(), code: errors.code?.() },
    isCodeSent,
    shownCode,
    isBusy: step.isPending,
    canSubmit: email.trim() !== '' && (!isCodeSent || code.trim() !== ''),
    setEmail,
    setCode,
    submit: () => attempt(isCodeSent ? verifyCode : sendCode),
    resend: () => attempt(sendCode),
  };
}
