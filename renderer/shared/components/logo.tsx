import logoUrl from '#resources/icons/icon.svg';

export const Logo = ({ size = 32 }: { size?: number }) => (
  <img src={logoUrl} alt="" width={size} height={size} style={{ flex: 'none' }} />
);
