import { catalogue, type SourceId } from '#contract/catalogue/index.ts';
import type { PageName, SourcePages } from './place.ts';

const pagesByFile = import.meta.glob<SourcePages>('../*/pages.tsx', { eager: true, import: 'pages' });

export const pagesOf = (source: SourceId): SourcePages =>
  pagesByFile[`../${catalogue[source].slug}/pages.tsx`] ?? {};

export const pageNamesOf = (source: SourceId) => Object.keys(pagesOf(source)) as PageName[];
