import Store from 'electron-store';
import { z } from 'zod';
import { language } from '#contract/fields.ts';

export const wayToRun = z.discriminatedUnion('mode', [
  z.object({ mode: z.literal('team'), address: z.string() }),
  z.object({ mode: z.enum(['local', 'demo']) }),
]);

export const appearance = z.object({ language, theme: z.enum(['auto', 'light', 'dark']) });

const placement = z.object({
  x: z.int(),
  y: z.int(),
  width: z.int(),
  height: z.int(),
  maximized: z.boolean(),
});

/** An invalid value counts as unset, so the app still opens. */
const lenient = <Schema extends z.ZodType>(schema: Schema) => schema.nullable().catch(null);

const saved = z.object({
  wayToRun: lenient(wayToRun),
  appearance: lenient(appearance),
  placement: lenient(placement),
  reportFolder: lenient(z.string()),
  staysInTray: lenient(z.boolean()),
});
type Saved = z.output<typeof saved>;

/** What the app remembers between starts. Nothing here is secret. */
export class Preferences {
  readonly #store = new Store({ name: 'preferences', clearInvalidConfig: true });
  #values = saved.parse({ ...this.#store.store });

  get<Name extends keyof Saved>(name: Name): Saved[Name] {
    return this.#values[name];
  }

  set(change: Partial<Saved>): void {
    this.#values = { ...this.#values, ...change };
    try {
      this.#store.set(change);
    } catch (error) {
      // A full disk must not keep the window from closing. The value still holds until the app quits.
      process.emitWarning(`Preferences were not saved: ${String(error)}`);
    }
  }
}
