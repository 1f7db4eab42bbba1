import { keepPreviousData, useQuery, type UseQueryOptions, type UseQueryResult } from '@tanstack/react-query';
import type { AnswerOf, Call } from '#contract/call.ts';
import { type InputArguments, pathOf, request, type UntypedInput } from './client.ts';

type Options<Answer> = Pick<UseQueryOptions<Answer>, 'enabled' | 'refetchInterval' | 'staleTime'> & {
  /** Goes on showing the last answer while the one for a new input loads. */
  keepPrevious?: boolean;
};

/** Loads a call that changes nothing, and keeps it fresh. */
export function useCall<C extends Call>(
  call: C,
  ...[input, options]: InputArguments<C, [options?: Options<AnswerOf<C>>]>
): UseQueryResult<AnswerOf<C>> {
  const untyped = input as UntypedInput | undefined;
  const path = pathOf(call, untyped);
  const { keepPrevious, ...queryOptions }: Options<AnswerOf<C>> = options ?? {};
  return useQuery<AnswerOf<C>>({
    queryKey: ['call', path, untyped?.body],
    queryFn: () => request(call, path, untyped?.body),
    placeholderData: keepPrevious ? keepPreviousData : undefined,
    ...queryOptions,
  });
}
