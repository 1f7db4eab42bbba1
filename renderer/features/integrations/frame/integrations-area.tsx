import { useMemo } from 'react';
import { useParams } from 'react-router-dom';
import { entryOf, sourcesIn } from '#contract/catalogue/index.ts';
import { useCan } from '#renderer/shared/api/permissions.ts';
import { AccessDenied } from '#renderer/shared/components/access-denied.tsx';
import { useCatalogue } from '#renderer/shared/sources/own-sources.ts';
import { useReloadAfterSync } from '../sync/sync-status.ts';
import { AreaFrame } from './area-frame.tsx';
import { addressOf, FIRST_PLACE, type Place, PlaceContext } from './place.ts';
import { pageNamesOf, pagesOf } from './source-pages.ts';
import { UnknownSource } from './unknown-source.tsx';

function Area({ source, page }: Place) {
  const place = useMemo(() => ({ source, page }), [source, page]);
  const Content = pagesOf(source)[page];
  useReloadAfterSync(source);

  return (
    <PlaceContext value={place}>
      <AreaFrame place={place}>{Content && <Content key={source} source={source} />}</AreaFrame>
    </PlaceContext>
  );
}

export function IntegrationsArea() {
  const can = useCan();
  const { slug = entryOf(FIRST_PLACE.source).slug, page: asked } = useParams();
  const source = sourcesIn(useCatalogue()).find((id) => entryOf(id).slug === slug);
  if (!source) return <UnknownSource key={slug} />;

  const offered = pageNamesOf(source, can);
  const [first = FIRST_PLACE.page] = offered;
  const page = offered.find((name) => name === asked);
  if (!page && asked && Object.hasOwn(pagesOf(source), asked))
    return <AccessDenied to={addressOf(source, first)} />;
  return <Area source={source} page={page ?? first} />;
}
