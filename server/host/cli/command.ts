import type { Flags, Settings } from '#server/platform/settings/settings.ts';

export interface Command {
  name: string;
  /** The name of its one argument in the usage text, if it takes one. */
  operand?: string;
  flags: (keyof Flags)[];
  summary: string;
  run(settings: Settings, operand: string): Promise<void>;
}
