import { getSessionTime, reportActivity, type SessionTime } from '#contract/calls/session.ts';
import { getMe } from '#contract/calls/users.ts';
import { refreshCalls } from '#renderer/shared/api/query-client.ts';
import { otherTabs, sessionLock } from '#renderer/shared/api/session-lock.ts';
import { bridge } from '#renderer/shared/host/bridge.ts';

const WARNING_MS = 60_000;
const REPORT_EVERY_MS = 30_000;
const ASK_EVERY_MS = 3000;
/** Until the server has answered, the session is taken to have the shortest timeout that can be set. */
const ASSUMED_MS = 5 * 60_000;

/** Dictation and screen readers may give only the last two. Scrolling is not here, as a page can scroll itself. */
const INPUTS = ['pointerdown', 'pointermove', 'wheel', 'keydown', 'input', 'click'];

export type Warning = SessionTime['ends_by'] | null;

/** A host drops or finds its credentials by this call's answer. */
const tellHost = () => bridge.request({ method: getMe.method, path: getMe.path });

/**
 * Reports the user's activity, locks the page when the session ends, and opens it when they have another. The server
 * has the last word, since another tab may have extended the session or begun a new one. Gives the function that stops it.
 */
export function watchSession(userPid: number, warn: (warning: Warning) => void): () => void {
  const watching = new AbortController();
  const { signal } = watching;
  /** `by` is null until the server has answered. */
  let end: { at: number; by: Warning } = { at: Date.now() + ASSUMED_MS, by: null };
  let askedAt = 0;
  let reportedAt = 0;
  /** When the newest question to be answered was asked. Answers can overtake each other. */
  let answeredFor = 0;
  /** The server has said that there is no session, so there is no use in asking until something happens. */
  let isRefused = false;

  async function ask({ method, path }: typeof getSessionTime | typeof reportActivity = getSessionTime) {
    const now = Date.now();
    askedAt = now;
    const answer = await bridge.request({ method, path });
    const isWanted = !signal.aborted && sessionLock.isWatched() && now >= answeredFor;
    if (!isWanted || answer.status === null) return;
    answeredFor = now;

    isRefused = answer.status === 401;
    if (isRefused) {
      sessionLock.set('locked');
      if ((await bridge.state()).signedIn) await tellHost();
    }
    const time = getSessionTime.answer.safeParse(answer.body).data;
    if (time) await follow(time, now);
  }

  async function follow({ user_pid, seconds_left, ends_by }: SessionTime, from: number) {
    if (user_pid !== userPid) return sessionLock.set('discarded');
    end = { at: from + seconds_left * 1000, by: ends_by };
    // Not for a session's last moments, which the page may have counted a little short.
    if (sessionLock.isLocked() && end.at - Date.now() > ASK_EVERY_MS) {
      await tellHost();
      if (signal.aborted) return;
      sessionLock.set('open');
      otherTabs.postMessage('signed-in');
      void refreshCalls();
    }
    tick();
  }

  // By the date and not by a timeout, which stands still while the computer sleeps.
  function tick() {
    const left = end.at - Date.now();
    if (left <= 0) sessionLock.set('locked');
    warn(left <= WARNING_MS ? end.by : null);
    const isInDoubt = sessionLock.isLocked() ? !isRefused : left <= WARNING_MS || end.by === null;
    if (isInDoubt && Date.now() - askedAt >= ASK_EVERY_MS) void ask();
  }

  function noteInput({ isTrusted }: Event) {
    // Whoever is at a locked page may be anyone, but may also have signed in elsewhere.
    if (sessionLock.isLocked()) isRefused = false;
    else if (isTrusted && Date.now() - reportedAt >= REPORT_EVERY_MS) {
      reportedAt = Date.now();
      void ask(reportActivity);
    }
  }

  function noteReturn() {
    tick();
    if (!document.hidden) void ask();
  }

  for (const type of INPUTS)
    window.addEventListener(type, noteInput, { signal, capture: true, passive: true });
  window.addEventListener('focus', noteReturn, { signal });
  document.addEventListener('visibilitychange', noteReturn, { signal });
  otherTabs.addEventListener(
    'message',
    ({ data }) => (data === 'signed-out' ? sessionLock.set('discarded') : void ask()),
    { signal },
  );
  const unsubscribe = bridge.subscribe((event) => {
    if (event.type !== 'state') return;
    if (!event.state.signedIn) sessionLock.set('locked');
    else if (sessionLock.isLocked()) void ask();
  });
  const timer = setInterval(tick, 1000);

  sessionLock.set('open');
  otherTabs.postMessage('signed-in');
  void ask();
  return () => {
    watching.abort();
    unsubscribe();
    clearInterval(timer);
    sessionLock.set('unwatched');
  };
}
