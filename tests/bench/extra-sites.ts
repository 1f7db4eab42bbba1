import { nameOf } from './groups.ts';
import type { Stage } from './stage.ts';

interface ExtraSites {
  source: 'threatSpikeLabs' | 'fortinet';
  hotels: number;
  siteOf(this: void, hotel: number): string;
  add(this: void): Promise<unknown>;
}

/** Gives the first hotels one more site each while `work` runs. Deleting those takes away the facts that it brought. */
export async function withExtraSites({ admin }: Stage, extra: ExtraSites, work: () => Promise<void>) {
  const { source, hotels, siteOf, add } = extra;
  await add();
  const { sites } = await admin.get(`/api/sites?type=${source}`);
  const links = Array.from({ length: hotels }, (_, nth) => ({
    pid: sites.find(({ name }) => name === siteOf(nth + 1)).pid,
    link_to: nameOf(nth + 1),
  }));

  await admin.patch('/api/sites', { sites: links });
  await work();
  await admin.patch('/api/sites', { sites: links.map(({ pid }) => ({ pid, link_to: null })) });
  for (const { pid } of links) await admin.delete(`/api/${source.toLowerCase()}/sites/${pid}`);
}
