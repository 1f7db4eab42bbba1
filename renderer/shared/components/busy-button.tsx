import { Button, type ButtonProps, type ElementProps } from '@mantine/core';
import type { ComponentProps, MouseEvent } from 'react';

const ignore = (event: MouseEvent) => event.preventDefault();

/** A `renderRoot` for a button that is loading. Mantine would disable it, and it would lose the keyboard's focus. */
export const renderBusy = (button: ComponentProps<'button'>) => (
  <button {...button} disabled={false} aria-disabled onClick={ignore} />
);

/** A button that ignores presses while `loading`, and keeps the focus. */
export const BusyButton = (props: ButtonProps & ElementProps<'button', keyof ButtonProps>) => (
  <Button renderRoot={props.loading ? renderBusy : undefined} {...props} />
);
