import { catalogue, type SourceId } from '#contract/catalogue/index.ts';
import type { Can } from '#renderer/shared/api/permissions.ts';
import { ScoresPage } from '../scores/scores-page.tsx';
import type { PageName, SourcePages } from './place.ts';

const pagesByFile = import.meta.glob<SourcePages>('../*/pages.tsx', { eager: true, import: 'pages' });

export const pagesOf = (source: SourceId): SourcePages =>
  pagesByFile[`../${catalogue[source].slug}/pages.tsx`] ?? {};

/** The pages that the user may open. The configuration and the weights are settings, and the rest are data. */
export function pageNamesOf(source: SourceId, can: Can): PageName[] {
  const pages = pagesOf(source);
  const isSettings = (name: PageName) => name === 'configuration' || pages[name] === ScoresPage;
  return (Object.keys(pages) as PageName[]).filter((name) =>
    can(isSettings(name) ? 'settings.read' : 'data.read'),
  );
}
