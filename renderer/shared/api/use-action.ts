import { useMutation, type UseMutationResult } from '@tanstack/react-query';
import { toast } from '../toast.tsx';
import { hasStatus, wordError } from './problem.ts';
import { refreshCalls } from './query-client.ts';

interface Options<Input, Result> {
  /** The toast after success. */
  success?: string;
  /** The title of the toast that gives a failure's cause; false where the caller shows `error` itself. */
  failure?: string | false;
  onSuccess?: (result: Result, input: Input) => void;
}

export type Action<Input = void, Result = unknown> = UseMutationResult<Result, Error, Input>;

/** Something that changes the server. It says how it went, then reloads what is on screen. */
export function useAction<Input = void, Result = unknown>(
  run: (input: Input) => Promise<Result>,
  { success, failure, onSuccess }: Options<Input, Result> = {},
): Action<Input, Result> {
  return useMutation({
    mutationFn: (input: Input) => run(input),
    onSuccess: (result, input) => {
      if (success) toast.success(success);
      onSuccess?.(result, input);
    },
    onError: (error) => {
      if (failure !== false && !hasStatus(error, 401)) toast.error(wordError(error), { title: failure });
    },
    // Also after a failure, which may mean that someone else changed the same record.
    onSettled: () => void refreshCalls(),
  });
}
