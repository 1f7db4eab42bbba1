import { useTranslation } from 'react-i18next';
import { SOURCE_STATES, type SourceFreshness, type SourceState } from '#contract/calls/hotels.ts';
import { BUILT_IN_SOURCES, type SourceId } from '#contract/catalogue/index.ts';
import { iconOf } from '#renderer/shared/sources/source-icons.ts';
import classes from './hotels.module.css';
import { wordFreshness } from './words.ts';

function SourceMark({ source, state, name }: { source: SourceId; state: SourceState; name?: string }) {
  const Glyph = iconOf(source);
  return (
    <span className={classes.source} data-state={state} title={name}>
      <Glyph size={15} stroke={1.7} role={name && 'img'} aria-label={name} aria-hidden={!name} />
    </span>
  );
}

export function SourceMarks({ sources }: { sources: SourceFreshness[] }) {
  const { t } = useTranslation();
  return (
    <div className={classes.sources}>
      {sources.map((freshness) => (
        <SourceMark
          key={freshness.source}
          {...freshness}
          name={t('hotelList.pair', {
            name: t(`sources.${freshness.source}`),
            value: wordFreshness(t, freshness),
          })}
        />
      ))}
    </div>
  );
}

/** Only visual: each mark has its own accessible name. */
export function SourceLegend() {
  const { t } = useTranslation();
  return (
    <div className={classes.legend} aria-hidden>
      <div>
        {BUILT_IN_SOURCES.map((source) => (
          <span key={source}>
            <SourceMark source={source} state="fresh" />
            {t(`sources.${source}`)}
          </span>
        ))}
      </div>
      <div>
        {SOURCE_STATES.map((state) => (
          <span key={state}>
            <SourceMark source={BUILT_IN_SOURCES[0]} state={state} />
            {t(`hotelList.states.${state}`)}
          </span>
        ))}
      </div>
    </div>
  );
}
