/**
 * A rule says who may make a call, and gives a request that succeeds for them. A request is `{path, body}`, by default
 * the call's own path with the hotel's pid or code. It is made about one hotel's real records. `at` marks a call that
 * must therefore be refused to someone without that hotel.
 */
export const ADMIN = ['admin'];
export const EDITORS = ['admin', 'regional_admin'];
export const DECIDERS = [...EDITORS, 'analyst'];
export const OVERSEERS = [...EDITORS, 'auditor'];
export const DATA_READERS = [...DECIDERS, 'auditor'];
export const SIGNED_IN = [...DATA_READERS, 'manager'];
export const ANYONE = [...SIGNED_IN, 'nobody'];

export const VENDORS = ['sentinelone', 'fortinet', 'dnsfilter', 'threatspikelabs'];
export const JUNE = 'year=2026&month=6';

export const by = (who: string[], request = (_records, _client) => ({})) => ({
  who,
  request,
  isAboutHotel: false,
});
export const at = (who: string[], request?) => ({ ...by(who, request), isAboutHotel: true });
export const sending = (body) => () => ({ body });
export const each = (rule, calls: string[]) => Object.fromEntries(calls.map((call) => [call, rule]));
export const csv = (...lines: string[]) => Buffer.from(lines.join('\n'));

let serial = 0;
export const nextSerial = () => ++serial;
export const unique = (prefix: string) => `${prefix}${nextSerial()}`;
