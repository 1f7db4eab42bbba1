import { TREND_STEPS } from '#contract/calls/trends.ts';
import { useAddressParameters } from '#renderer/shared/use-address-parameters.ts';

type Name = 'from' | 'to' | 'tag' | 'by' | 'step' | 'focus' | 'form';

export const FORMS = ['chart', 'table'] as const;

/** The parameters of `GET /trends`, the series that is singled out, and how the scores are shown. */
export function useTrendAddress() {
  const { text, oneOf, change } = useAddressParameters<Name>();
  return {
    query: {
      from: text('from'),
      to: text('to'),
      tag: text('tag'),
      by: text('by'),
      step: oneOf('step', TREND_STEPS),
    },
    focus: text('focus'),
    form: oneOf('form', FORMS) ?? FORMS[0],
    change,
  };
}

export type TrendAddress = ReturnType<typeof useTrendAddress>;
