import type { MantineColorsTuple } from '@mantine/core';

const shades = (list: string) => list.split(' ') as unknown as MantineColorsTuple;

/**
 * Shade 7 has AA contrast with white and with the light page, and shade 4 with the dark surfaces:
 * Mantine uses these two for filled controls and coloured text.
 */
export const colors = {
  accent: shades('#f0f4ff #e1e9fe #c7d5fc #adc1fa #8fa9f7 #6685ec #4566dc #2f4fc4 #27419f #1f3380'),
  green: shades('#effaf3 #dcf4e5 #b9e8cb #8ad8aa #58c587 #2fa966 #1d8f52 #14753f #115f35 #0e4d2c'),
  yellow: shades('#fff9eb #fdefcd #fbdf9c #f7cb66 #f0b43c #dd9614 #bc7608 #935800 #7a4802 #623a05'),
  red: shades('#fef3f2 #fde3e1 #fbc9c5 #f8aba5 #f58d86 #e95c53 #d63c33 #ba2a22 #9a241e #7d201b'),
  gray: shades('#f6f7fa #eff1f5 #e6e9ef #dde1e9 #c8ceda #98a1b3 #5a6478 #485164 #323a4a #1c2230'),
  dark: shades('#e3e7ef #c3cad8 #a2abbd #7b8599 #363e4f #2b3241 #222836 #1a1f2b #12161f #0c0f16'),
};
