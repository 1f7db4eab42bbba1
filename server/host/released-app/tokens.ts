import { listTokens } from '#contract/calls/tokens.ts';
import { adapt, joined } from './adapter.ts';

/** The app calls any token that is not read-only "Read and write", so a push token's name states its limit. */
export const TOKEN_ADAPTERS = [
  adapt(listTokens, {
    answer: ({ tokens }, { t }) => ({
      tokens: tokens.map(({ push_source: source, ...token }) =>
        source
          ? { ...token, name: joined(token.name, t('account.tokens.pushOnly', { name: source.name })) }
          : token,
      ),
    }),
  }),
];
