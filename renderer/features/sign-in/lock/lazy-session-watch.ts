import { lazy } from 'react';
import { loadRestOfEnglish } from '#renderer/shared/language.ts';

/** Only a server that limits sessions needs it. */
export const SessionWatch = lazy(async () => {
  const [watch] = await Promise.all([import('./session-watch.tsx'), loadRestOfEnglish()]);
  return { default: watch.SessionWatch };
});
