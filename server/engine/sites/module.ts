import {
  listLinkSuggestions,
  listSites,
  updateSite,
  updateSites,
  type SiteEdit,
} from '#contract/calls/sites.ts';
import { unionOf } from '#server/api/access/hotel-rights.ts';
import { refuseConflict } from '#server/api/http/conflicts.ts';
import { route } from '#server/api/http/route.ts';
import { defineModule } from '#server/engine/module.ts';
import type { ScoreChange } from '#server/engine/score-change.ts';
import { editSites } from './links.ts';
import { readLinks, readSite, readSites } from './queries.ts';
import { suggestLinks } from './suggestions.ts';

type Links = Awaited<ReturnType<typeof readLinks>>;

/** Returns the links before and after the edits, and the hotels that either names. */
async function relink(change: ScoreChange, edits: SiteEdit[]) {
  const ids = edits.map(({ pid }) => pid);
  const before = await readLinks(change.trx, ids);
  const stored = new Map(before.map((link) => [link.id, link]));
  await editSites(
    change,
    edits.map((edit) => refuseConflict(stored.get(edit.pid) ?? {}, edit)),
  );
  const after = await readLinks(change.trx, ids);
  const linked = [...before, ...after].filter(({ hotelId }) => hotelId !== null);
  // A site that stays unlinked could be any hotel's.
  const staysUnlinked = ids.some((id) => !linked.some((site) => site.id === id));
  const hotels = unionOf(staysUnlinked ? 'all' : linked.flatMap(({ hotelId }) => hotelId ?? []));
  return { before, after, hotels };
}

const bySite = (links: Links) =>
  Object.fromEntries(
    links.map(({ id, name, link_to, is_guest }) => [`${name} (${id})`, { link_to, is_guest }]),
  );

export default defineModule({
  features: ['site-marks', 'link-suggestions'],
  routes: ({ scores, clock }) => [
    route(listSites, ({ db, query }) => readSites(db, clock.now(), query)),
    route(listLinkSuggestions, async ({ db, query }) => ({
      suggestions: await suggestLinks(db, clock.now(), query.type),
    })),

    route(updateSite, ({ params: { pid }, body, audit }) =>
      scores.change(async (change) => {
        const { hotels, ...links } = await relink(change, [{ ...body, pid }]);
        const [before, after] = [...links.before, ...links.after].map(({ name, link_to, is_guest }) => ({
          name,
          link_to,
          is_guest,
        }));
        await audit.record(change.trx, { action: 'site-changed', hotels, before, after });
        return { site: await readSite(change.trx, pid) };
      }),
    ),
    route(updateSites, ({ body, audit }) =>
      scores.change(async (change) => {
        const { hotels, before, after } = await relink(change, body.sites);
        await audit.record(change.trx, {
          action: 'sites-changed',
          hotels,
          before: bySite(before),
          after: bySite(after),
        });
      }),
    ),
  ],
});
