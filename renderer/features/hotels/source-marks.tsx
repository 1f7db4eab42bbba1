import type { Icon } from '@tabler/icons-react';
import { useTranslation } from 'react-i18next';
import { SOURCE_STATES, type SourceFreshness, type SourceState } from '#contract/calls/hotels.ts';
import { BUILT_IN_SOURCES, type SourceId } from '#contract/catalogue/index.ts';
import { iconOf } from '#renderer/shared/sources/source-icons.ts';
import classes from './hotels.module.css';
import { wordFreshness } from './words.ts';

function SourceMark({ icon: Glyph, state, name }: { icon: Icon; state: SourceState; name?: string }) {
  return (
    <span className={classes.source} data-state={state} title={name}>
      <Glyph size={15} stroke={1.7} role={name && 'img'} aria-label={name} aria-hidden={!name} />
    </span>
  );
}

/** Own sources share an icon, and so a mark: a row has no room for twenty. */
function byIcon<Item>(items: Item[], sourceOf: (item: Item) => SourceId) {
  const sharing = new Map<Icon, [Item, ...Item[]]>();
  for (const item of items) {
    const icon = iconOf(sourceOf(item));
    const earlier = sharing.get(icon);
    sharing.set(icon, earlier ? [...earlier, item] : [item]);
  }
  return [...sharing.values()];
}

const WORST_FIRST: SourceState[] = ['missing', 'stale', 'paused', 'fresh', 'unused'];

const worstFirst = (one: SourceFreshness, other: SourceFreshness) =>
  WORST_FIRST.indexOf(one.state) - WORST_FIRST.indexOf(other.state);

/** A shared mark has the worst state among its sources, and names each with its own. */
export function SourceMarks({ sources }: { sources: SourceFreshness[] }) {
  const { t } = useTranslation();
  const lineOf = (freshness: SourceFreshness) =>
    t('hotelList.pair', { name: t(`sources.${freshness.source}`), value: wordFreshness(t, freshness) });
  return (
    <div className={classes.sources}>
      {byIcon(sources, ({ source }) => source).map((sharing) => {
        const sorted = sharing.toSorted(worstFirst);
        const [worst = sharing[0]] = sorted;
        return (
          <SourceMark
            key={worst.source}
            icon={iconOf(worst.source)}
            state={worst.state}
            name={sorted.map(lineOf).join('\n')}
          />
        );
      })}
    </div>
  );
}

/** Only visual: each mark has its own accessible name. */
export function SourceLegend({ sources }: { sources: SourceId[] }) {
  const { t } = useTranslation();
  return (
    <div className={classes.legend} aria-hidden>
      <div>
        {byIcon(sources, (source) => source).map(([source, ...others]) => (
          <span key={source}>
            <SourceMark icon={iconOf(source)} state="fresh" />
            {others.length > 0 ? t('hotelList.ownSources') : t(`sources.${source}`)}
          </span>
        ))}
      </div>
      <div>
        {SOURCE_STATES.map((state) => (
          <span key={state}>
            <SourceMark icon={iconOf(BUILT_IN_SOURCES[0])} state={state} />
            {t(`hotelList.states.${state}`)}
          </span>
        ))}
      </div>
    </div>
  );
}
