import type { ReactNode } from 'react';
import { HotelAvatar } from '#renderer/shared/hotels/hotel-avatar.tsx';
import { ProvisionalMark } from '#renderer/shared/scores/marks.tsx';
import { Score } from '#renderer/shared/scores/score.tsx';
import classes from './ranking.module.css';

interface Props {
  place: ReactNode;
  name: string;
  image?: string | null;
  score: number;
  change: ReactNode;
  provisional?: boolean;
  isChosen?: boolean;
  /** Shown under the name. */
  children: ReactNode;
}

export const RankingRow = ({ place, name, image, score, change, provisional, isChosen, children }: Props) => (
  <li className={classes.row} aria-current={isChosen}>
    <span className={`${classes.place} figures`}>{place}</span>
    <div className={classes.picture}>
      <HotelAvatar thumbnail={image} />
    </div>
    <div className={classes.words}>
      <div className={classes.name} title={name}>
        {name}
      </div>
      {provisional ? <ProvisionalMark /> : children}
    </div>
    <div className={classes.result}>
      <Score value={score} display="block" />
      {change}
    </div>
  </li>
);
