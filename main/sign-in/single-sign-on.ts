import { createHash, randomBytes } from 'node:crypto';
import { dialog, type BrowserWindow } from 'electron';
import { z } from 'zod';
import type { Outcome } from '#contract/bridge.ts';
import { beginSingleSignOn, exchangeSignOnCode } from '#contract/calls/single-sign-on.ts';
import { getMe } from '#contract/calls/users.ts';
import type { Language } from '#contract/fields.ts';
import { isSecure } from '#contract/transport.ts';
import { describeProblem, failed } from '../problems.ts';
import type { Connection, NamedTarget } from '../connection/connection.ts';
import { identifyServer } from '../connection/identify-server.ts';
import { call } from '../connection/v1-client.ts';
import type { StateStore } from '../state-store.ts';
import { t } from '../translate.ts';
import { openInSystem } from '../window/external-links.ts';
import type { SignOnLink } from './deep-link.ts';

const PENDING_FOR_MS = 10 * 60_000;

const exchange = { ...exchangeSignOnCode, answer: exchangeSignOnCode.answer.required() };
const whoIsThis = { ...getMe, answer: z.object({ user: z.object({ email: z.string() }) }) };

interface Pending {
  /** The server that the sign-on began with. A link never names one. */
  server: NamedTarget;
  /** Null with a plain v1 server, whose link carries the token and no state. */
  secrets: { state: string; verifier: string } | null;
  expiresAt: number;
}

const randomText = () => randomBytes(32).toString('base64url');

/** Sign-on in the system's browser. Any program can fire the callback link, so only an expected one counts. */
export class SingleSignOn {
  #pending: Pending | undefined;
  readonly #connection: Connection;
  readonly #state: StateStore;
  readonly #window: BrowserWindow;

  constructor(connection: Connection, state: StateStore, window: BrowserWindow) {
    this.#connection = connection;
    this.#state = state;
    this.#window = window;
  }

  async begin(language: Language): Promise<Outcome> {
    const { target } = this.#connection;
    if (!target) return failed('local_server_down');
    const server = { name: target.name, address: target.address };
    this.#state.update({ signOnProblem: null });

    const kind = await identifyServer(server.address);
    if (!kind.ok) return kind;
    const secrets = kind.plain ? null : { state: randomText(), verifier: randomText() };
    const body = secrets && {
      state: secrets.state,
      challenge: createHash('sha256').update(secrets.verifier).digest('base64url'),
      language,
    };
    const begun = await call(server, beginSingleSignOn, body ?? undefined);
    if (!begun.ok) return begun;
    const url = URL.parse(begun.url);
    if (!url || !isSecure(url)) return failed('sso_address_insecure');

    this.#pending = { server, secrets, expiresAt: Date.now() + PENDING_FOR_MS };
    return openInSystem(begun.url);
  }

  async finish(link: SignOnLink): Promise<void> {
    if (this.#state.current.signedIn) return;
    const pending = this.#pending;
    if (!pending || !this.#awaits(pending, link)) {
      // Keep any pending sign-on: a stray link must not be able to cancel it.
      return this.#state.update({ signOnProblem: describeProblem('sso_link_unexpected') });
    }

    this.#pending = undefined;
    const { server, secrets } = pending;
    const outcome = secrets
      ? await call(server, exchange, { code: link.sso, verifier: secrets.verifier })
      : await this.#confirmAccount(server, link.sso);
    if (outcome.ok) await this.#connection.setToken(server.name, outcome.token);
    else this.#state.update({ signOnProblem: outcome.problem });
  }

  #awaits({ server, secrets, expiresAt }: Pending, link: SignOnLink): boolean {
    const isSameServer = server.address === this.#connection.target?.address;
    return isSameServer && Date.now() < expiresAt && (!secrets || secrets.state === link.state);
  }

  /** Nothing ties a plain server's link to this app, so it could hold someone else's token. Only the user can tell. */
  async #confirmAccount({ address }: NamedTarget, token: string): Promise<Outcome<{ token: string }>> {
    const me = await call({ address, token }, whoIsThis);
    if (!me.ok) return me;
    const { response } = await dialog.showMessageBox(this.#window, {
      type: 'question',
      message: t('dialogs.confirmAccount', { email: me.user.email }),
      detail: t('dialogs.confirmAccountDetail', { address }),
      buttons: [t('dialogs.signIn'), t('dialogs.cancel')],
      defaultId: 1,
      cancelId: 1,
    });
    return response === 0 ? { ok: true, token } : failed('sso_account_declined');
  }
}
