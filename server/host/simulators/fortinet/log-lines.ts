import type { SimulatedFirewall } from './cloud.ts';

type Kind = [logId: string, type: string, subtype: string, message: string];

/** Messages for each level, in the manner of FortiOS's own. */
const KINDS = {
  alert: [
    ['0100032002', 'event', 'system', 'Administrator login failed because of an invalid password'],
    ['0101039426', 'event', 'vpn', 'SSL VPN user failed to log in'],
    ['0720018433', 'utm', 'anomaly', 'ICMP flood above the threshold'],
    ['0100032102', 'event', 'system', 'Configuration changed in an admin session'],
  ],
  critical: [
    ['0100022011', 'event', 'system', 'Memory is low: entered conserve mode'],
    ['0100020101', 'event', 'system', 'Web filter licence has expired'],
    ['0108037892', 'event', 'ha', 'Cluster member left the cluster'],
  ],
  error: [
    ['0101037130', 'event', 'vpn', 'IPsec phase 2 negotiation failed'],
    ['0101037124', 'event', 'vpn', 'IPsec phase 1 negotiation failed'],
    ['0100022802', 'event', 'system', 'Update server could not be reached'],
  ],
  warning: [
    ['0211008192', 'utm', 'virus', 'An infected file was blocked'],
    ['0316013056', 'utm', 'webfilter', 'The address belongs to a blocked category'],
    ['0100020099', 'event', 'system', 'Link of interface wan2 went down'],
    ['0100026003', 'event', 'system', 'DHCP pool of the guest network is nearly full'],
  ],
  notice: [['0000000013', 'traffic', 'forward', 'Session closed']],
} satisfies Record<string, [Kind, ...Kind[]]>;

export interface SimulatedEvent {
  firewall: Partial<SimulatedFirewall>;
  at: Date;
  level: keyof typeof KINDS;
  /** From 0. Each number gives another log id. */
  kind?: number;
}

export function messageOf(level: SimulatedEvent['level'], kind: number) {
  const kinds = KINDS[level];
  const [firstId, type, subtype, msg] = kinds[kind % kinds.length] ?? kinds[0];
  const logid = String(Number(firstId) + 1000 * Math.floor(kind / kinds.length)).padStart(10, '0');
  return { logid, type, subtype, msg };
}

/** One line in FortiOS 7's default syslog format. */
export function logLine({ firewall, at, level, kind = 0 }: SimulatedEvent): string {
  const { logid, type, subtype, msg } = messageOf(level, kind);
  const stamp = at.toISOString();

  const { name: devname, serial: devid } = firewall;
  const quoted = Object.entries({ devname, devid, tz: '+0000', logid, type, subtype, level, vd: 'root', msg })
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => `${key}=${JSON.stringify(value)}`);
  const times = `date=${stamp.slice(0, 10)} time=${stamp.slice(11, 19)} eventtime=${at.getTime()}000000`;
  return [times, ...quoted].join(' ');
}
