import { useMutation, type UseMutationResult } from '@tanstack/react-query';
import { useId, useRef } from 'react';
import { toast } from '../toast.tsx';
import { EditConflict } from './edits.ts';
import { hasStatus, wordError } from './problem.ts';
import { refreshCalls } from './query-client.ts';
import { sessionLock } from './session-lock.ts';

interface Options<Input, Result> {
  /** The toast after success. */
  success?: string;
  /** The title of the toast that gives a failure's cause; false where the caller shows `error` itself. */
  failure?: string | false;
  onSuccess?: (result: Result, input: Input) => void;
  /** For a toggle or a select, whose last position must be the one saved: each call waits for the one before. */
  queues?: boolean;
}

export type Action<Input = void, Result = unknown> = UseMutationResult<Result, Error, Input>;

/** A toast behind a locked page would come and go unseen. Any other 401 leads to the sign-in screen. */
async function tellFailure(cause: Error, title?: string) {
  if (sessionLock.isLocked()) await sessionLock.reopened();
  else if (hasStatus(cause, 401)) return;
  toast.error(wordError(cause), { title });
}

/**
 * Something that changes the server. It says how it went, then reloads what is on screen. While it runs, `mutate`
 * does nothing, unless it `queues`.
 */
export function useAction<Input = void, Result = unknown>(
  run: (input: Input) => Promise<Result>,
  { success, failure, onSuccess, queues }: Options<Input, Result> = {},
): Action<Input, Result> {
  const id = useId();
  // `isPending` only changes with the next render, which a second press can precede.
  const isRunning = useRef(false);
  const mutation = useMutation({
    scope: queues ? { id } : undefined,
    mutationFn: (input: Input) => run(input),
    onSuccess: (result, input) => {
      if (success) toast.success(success);
      onSuccess?.(result, input);
    },
    onError: (error) => {
      if (failure !== false && !(error instanceof EditConflict)) void tellFailure(error, failure);
    },
    onSettled: () => {
      isRunning.current = false;
      // Also after a failure, which may mean that someone else changed the same record.
      void refreshCalls();
    },
  });

  const mutate: typeof mutation.mutate = (...input) => {
    if (isRunning.current && !queues) return;
    isRunning.current = true;
    mutation.mutate(...input);
  };
  return { ...mutation, mutate };
}
