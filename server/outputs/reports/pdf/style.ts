export const COLORS = {
  ink: '#1c2230',
  muted: '#5a6478',
  rule: '#dde1e9',
  tint: '#f6f7fa',
  accent: '#2f4fc4',
  accentTint: '#f0f4ff',
  white: '#ffffff',
  good: '#14753f',
  warning: '#935800',
  warningTint: '#fff6e5',
  bad: '#ba2a22',
  badTint: '#fdf0ef',
};

/** A4, in points. Content stays between `top` and `bottom`, and the footer lies below. */
export const PAGE = { size: 'A4', left: 48, width: 499, top: 48, bottom: 780 };

export interface TextStyle {
  size?: number;
  bold?: boolean;
  color?: string;
  align?: 'left' | 'center' | 'right';
}

export const BODY_SIZE = 9;
export const NOTE: TextStyle = { size: 8, color: COLORS.muted };

/** A change that rounds to nothing is neither good nor bad. */
export function colorOfChange(change: number | null): string {
  if (change === null || Math.abs(change) < 0.005) return COLORS.muted;
  return change < 0 ? COLORS.bad : COLORS.good;
}
