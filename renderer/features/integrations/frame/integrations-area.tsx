import { useMemo } from 'react';
import { Navigate, useParams } from 'react-router-dom';
import { catalogue, SOURCE_IDS } from '#contract/catalogue/index.ts';
import { useReloadAfterSync } from '../sync/sync-status.ts';
import classes from './frame.module.css';
import { FIRST_PLACE, type Place, PlaceContext } from './place.ts';
import { pageNamesOf, pagesOf } from './source-pages.ts';
import { SourceSidebar } from './source-sidebar.tsx';

function Area({ source, page }: Place) {
  const place = useMemo(() => ({ source, page }), [source, page]);
  const Content = pagesOf(source)[page];
  useReloadAfterSync(source);

  return (
    <PlaceContext value={place}>
      <div className={classes.area}>
        <SourceSidebar />
        <div className={classes.content}>{Content && <Content key={source} />}</div>
      </div>
    </PlaceContext>
  );
}

export function IntegrationsArea() {
  const { slug = catalogue[FIRST_PLACE.source].slug, page: asked = FIRST_PLACE.page } = useParams();
  const source = SOURCE_IDS.find((id) => catalogue[id].slug === slug);
  if (!source) return <Navigate to="/api" replace />;

  const page = pageNamesOf(source).find((known) => known === asked) ?? FIRST_PLACE.page;
  return <Area source={source} page={page} />;
}
