import type { Property } from '#contract/calls/properties.ts';

/** A plain v1 server's hotels have no status. */
export const isOpen = ({ status = 'open' }: Property) => status === 'open';
