import {
  keepPreviousData,
  queryOptions,
  useQuery,
  type UseQueryOptions,
  type UseQueryResult,
} from '@tanstack/react-query';
import type { AnswerOf, Call } from '#contract/call.ts';
import { type InputArguments, pathOf, request, type UntypedInput } from './client.ts';

type Options<Answer> = Pick<UseQueryOptions<Answer>, 'enabled' | 'refetchInterval' | 'staleTime'> & {
  /** Goes on showing the last answer while the one for a new input loads. */
  keepPrevious?: boolean;
};

export function callQuery<C extends Call>(call: C, input?: UntypedInput) {
  const path = pathOf(call, input);
  return queryOptions<AnswerOf<C>>({
    queryKey: ['call', path, input?.body],
    queryFn: () => request(call, path, input?.body),
  });
}

/** Loads a call that changes nothing, and keeps it fresh. */
export function useCall<C extends Call>(
  call: C,
  ...[input, options]: InputArguments<C, [options?: Options<AnswerOf<C>>]>
): UseQueryResult<AnswerOf<C>> {
  const { keepPrevious, ...rest }: Options<AnswerOf<C>> = options ?? {};
  return useQuery<AnswerOf<C>>({
    ...callQuery(call, input as UntypedInput | undefined),
    placeholderData: keepPrevious ? keepPreviousData : undefined,
    ...rest,
  });
}
