import { DEEP_LINK_SCHEME } from '#contract/calls/single-sign-on.ts';

export interface SignOnLink {
  /** A one-time code or, from a plain v1 server, the token itself. */
  sso: string;
  state: string | null;
}

/** Systems reorder and add to a command line, so the link may be anywhere in it. */
export const findSignOnLink = (args: string[]) => args.map(parseSignOnLink).find((link) => link !== null);

function parseSignOnLink(text: string): SignOnLink | null {
  const url = URL.parse(text);
  if (!url) return null;
  const { protocol, host, pathname, searchParams } = url;
  // Some systems hand over `scheme://sign/in/` for `scheme:/sign/in`.
  const place = `${host}${pathname}`.split('/').filter(Boolean).join('/');
  const sso = searchParams.get('sso');
  if (protocol !== `${DEEP_LINK_SCHEME}:` || place !== 'sign/in' || !sso) return null;
  return { sso, state: searchParams.get('state') };
}
