import type { Flags, Settings } from '#server/platform/settings/settings.ts';

export interface Command {
  name: string;
  /** What the usage calls its one argument, if it takes one. */
  operand?: string;
  flags: (keyof Flags)[];
  summary: string;
  run(settings: Settings, operand: string): Promise<void>;
}
