import { refreshCalls } from '#renderer/shared/api/query-client.ts';
import { type Action, useAction } from '#renderer/shared/api/use-action.ts';

type Options<Input> = Parameters<typeof useAction<Input, void>>[1];

/** A save that is pending until the screen has reloaded, so that the old value never shows in between. */
export function useSave<Input = void>(
  save: (input: Input) => Promise<unknown>,
  options: Options<Input>,
): Action<Input, void> {
  return useAction(async (input: Input) => {
    await save(input);
    await refreshCalls();
  }, options);
}
