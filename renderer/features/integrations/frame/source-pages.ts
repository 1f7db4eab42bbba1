import { entryOf, type SourceId } from '#contract/catalogue/index.ts';
import type { Can } from '#renderer/shared/api/permissions.ts';
import { ScoresPage } from '../scores/scores-page.tsx';
import type { PageName, SourcePages } from './place.ts';

const pagesByFile = import.meta.glob<SourcePages<SourceId>>('../*/pages.tsx', {
  eager: true,
  import: 'pages',
});

export function pagesOf(source: SourceId): SourcePages<SourceId> {
  const { kind, slug } = entryOf(source);
  return pagesByFile[`../${kind === 'own' ? 'custom' : slug}/pages.tsx`] ?? {};
}

/** The pages that the user may open. How it is set up, fed and weighed are settings, and the rest are data. */
export function pageNamesOf(source: SourceId, can: Can): PageName[] {
  const pages = pagesOf(source);
  const isSettings = (name: PageName) =>
    ['configuration', 'push'].includes(name) || pages[name] === ScoresPage;
  return (Object.keys(pages) as PageName[]).filter((name) =>
    can(isSettings(name) ? 'settings.read' : 'data.read'),
  );
}
