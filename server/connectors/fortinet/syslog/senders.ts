import { BlockList, isIPv6 } from 'node:net';

/** Syslog has no authentication, so without an allowlist only loopback may send. */
const LOOPBACK = ['127.0.0.0/8', '::1'];

const familyOf = (address: string) => (isIPv6(address) ? 'ipv6' : 'ipv4');

/** A dual-stack socket shows an IPv4 sender as `::ffff:192.0.2.1`. */
export const plainAddress = (address = '') => address.replace(/^::ffff:(?=\d+\.)/i, '');

export interface Senders {
  entries: string[];
  allows: (address: string) => boolean;
}

/** `listed` holds addresses, and ranges such as `10.0.0.0/8`. */
export function allowedSenders(listed: string[]): Senders {
  const entries = listed.length > 0 ? listed : LOOPBACK;
  const ranges = new BlockList();
  for (const entry of entries) {
    const [address = '', prefix] = entry.split('/');
    if (prefix === undefined) ranges.addAddress(address, familyOf(address));
    else ranges.addSubnet(address, Number(prefix), familyOf(address));
  }
  return { entries, allows: (address) => ranges.check(address, familyOf(address)) };
}
