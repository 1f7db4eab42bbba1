import { alpha, createTheme, type CSSVariablesResolver } from '@mantine/core';
import { colors } from './colors.ts';

export const FONT = "'Inter Variable', system-ui, sans-serif";

export const theme = createTheme({
  colors,
  primaryColor: 'accent',
  primaryShade: 7,
  black: colors.gray[9],
  fontFamily: FONT,
  fontSizes: { xs: '0.75rem', sm: '0.8125rem', md: '0.875rem', lg: '1rem', xl: '1.125rem' },
  headings: {
    fontFamily: FONT,
    fontWeight: '600',
    sizes: {
      h1: { fontSize: '1.25rem', lineHeight: '1.3' },
      h2: { fontSize: '1rem', lineHeight: '1.35' },
      h3: { fontSize: '0.875rem', lineHeight: '1.4' },
      h4: { fontSize: '0.8125rem', lineHeight: '1.4' },
    },
  },
  defaultRadius: 'md',
  radius: { md: '0.4375rem', lg: '0.625rem' },
  cursorType: 'pointer',
  respectReducedMotion: true,
  components: {
    ActionIcon: { defaultProps: { variant: 'subtle', color: 'gray' } },
    Badge: { defaultProps: { variant: 'light', radius: 'sm', tt: 'none', fw: 600, miw: 'max-content' } },
    Card: { defaultProps: { withBorder: true, radius: 'lg', padding: 'md' } },
    Modal: { defaultProps: { centered: true, radius: 'lg', padding: 'lg' } },
    Paper: { defaultProps: { radius: 'lg' } },
    Select: {
      defaultProps: {
        allowDeselect: false,
        checkIconPosition: 'right',
        comboboxProps: { keepMounted: false },
      },
    },
    Table: { defaultProps: { verticalSpacing: 7, horizontalSpacing: 'sm', fz: 'sm' } },
    Tooltip: {
      defaultProps: {
        openDelay: 250,
        fz: 'xs',
        multiline: true,
        maw: 320,
        events: { hover: true, focus: true, touch: false },
      },
    },
  },
});

const shade = (name: string) => `var(--mantine-color-${name})`;

/** In the dark, Mantine's `light` variant is white on near black, which loses the colour and its meaning. */
const darkTints = (['accent', 'green', 'yellow', 'red', 'gray'] as const).flatMap((name) => [
  [`--mantine-color-${name}-light`, alpha(colors[name][5], 0.17)] as const,
  [`--mantine-color-${name}-light-hover`, alpha(colors[name][5], 0.26)] as const,
  [`--mantine-color-${name}-light-color`, colors[name][3]] as const,
]);

/** Our own surfaces, and those of Mantine's defaults that fall short of AA contrast. */
export const cssVariables: CSSVariablesResolver = () => ({
  variables: {},
  light: {
    '--app-page': shade('gray-0'),
    '--app-surface': shade('white'),
    '--app-border': shade('gray-3'),
    '--app-track': shade('gray-2'),
    '--app-accent': shade('accent-7'),
    '--mantine-color-error': shade('red-7'),
    '--mantine-color-placeholder': '#6b7589',
  },
  dark: {
    ...Object.fromEntries(darkTints),
    '--app-page': shade('dark-8'),
    '--app-surface': shade('dark-7'),
    '--app-border': shade('dark-5'),
    '--app-track': shade('dark-4'),
    '--app-accent': shade('accent-4'),
    '--mantine-color-error': shade('red-4'),
    '--mantine-color-placeholder': '#8d97aa',
  },
});
