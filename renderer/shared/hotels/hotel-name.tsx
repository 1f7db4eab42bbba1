import classes from './hotel.module.css';
import { HotelAvatar } from './hotel-avatar.tsx';

interface Props {
  name: string;
  thumbnail?: string | null;
  /** In pixels: a longer name is cut short, and shown whole on hover. */
  maxWidth?: number;
}

export const HotelName = ({ name, thumbnail, maxWidth }: Props) => (
  <div className={classes.named} style={{ maxWidth }}>
    <HotelAvatar thumbnail={thumbnail} size={26} />
    <span className={classes.name} title={name}>
      {name}
    </span>
  </div>
);
