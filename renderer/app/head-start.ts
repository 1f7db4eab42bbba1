import { listDashboardProperties } from '#contract/calls/dashboard.ts';
import { askAhead } from '#renderer/features/dashboard/ask-ahead.ts';
import { sessionQuery } from '#renderer/shared/api/me.ts';
import { metaQuery } from '#renderer/shared/api/meta.ts';
import { queryClient } from '#renderer/shared/api/query-client.ts';
import { callQuery } from '#renderer/shared/api/use-call.ts';
import { firstHostState, hasServer } from '#renderer/shared/host/host-state.ts';
import { findAsked, type HotelState, onlyOwnHotel } from '#renderer/shared/hotels/chosen-hotel.ts';
import { OWN_SOURCES, sourceNamesQuery } from '#renderer/shared/sources/own-sources.ts';
import { FONT } from '#renderer/shared/theme/theme.ts';
import { readReturnPath } from './return-path.ts';
import { router } from './router.tsx';

const DASHBOARD_PATHS = ['/', '/dashboard'];

/** A server that takes longer gets a spinner. */
const PATIENCE_MS = 200;

async function askForShell() {
  const [{ features }] = await Promise.all([
    queryClient.fetchQuery(metaQuery),
    queryClient.fetchQuery(sessionQuery),
  ]);
  if (features.includes(OWN_SOURCES)) await queryClient.prefetchQuery(sourceNamesQuery);
}

async function askForDashboard() {
  const [{ features }, me, { properties: hotels }] = await Promise.all([
    queryClient.fetchQuery(metaQuery),
    queryClient.fetchQuery(sessionQuery),
    queryClient.fetchQuery(callQuery(listDashboardProperties)),
  ]);
  if (!me) return;
  const { location } = router.state;
  const search = new URLSearchParams(location.search);
  const hotel =
    findAsked(hotels, search.get('hotel'), location.state as HotelState | null) ?? onlyOwnHotel(me, hotels);
  const tag = (!hotel && features.includes('tags') && search.get('tag')) || undefined;
  const asked = askAhead(features, hotel ?? null, tag);
  // Where `Landing` would lead, after drawing the shell without it.
  if (location.pathname === '/' && !readReturnPath()) await router.navigate('/dashboard', { replace: true });
  await asked;
}

async function askForFirstScreen() {
  const host = await firstHostState;
  if (!hasServer(host) || !host.signedIn) return;
  const isDashboard = DASHBOARD_PATHS.includes(location.pathname);
  await Promise.allSettled([askForShell(), isDashboard ? askForDashboard() : undefined]);
}

/** Otherwise the page is laid out in a system font first, and then again. */
const loadFont = () => document.fonts.load(`1em ${FONT}`);

/**
 * Asks at once for what the first screen would ask for one thing after another, so that it is drawn once and not
 * for each answer. Whatever fails here is asked for again by the screen, which shows the failure.
 */
export const getHeadStart = () =>
  Promise.race([
    Promise.allSettled([askForFirstScreen(), loadFont()]),
    new Promise((resolve) => setTimeout(resolve, PATIENCE_MS)),
  ]);
