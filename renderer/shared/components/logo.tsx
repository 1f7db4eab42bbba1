import logoUrl from '../theme/logo.svg';

export const Logo = ({ size = 32 }: { size?: number }) => (
  <img src={logoUrl} alt="" width={size} height={size} style={{ flex: 'none' }} />
);
