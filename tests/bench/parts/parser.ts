import { readLog } from '#server/connectors/fortinet/parser/read-log.ts';
import { logLine } from '#server/host/simulators/fortinet/log-lines.ts';
import { heading, median, repeat, show, timed } from '../figures.ts';

const LINES = 200_000;
const CHUNK_BYTES = 64 * 1024;
const LEVELS = ['notice', 'warning', 'notice', 'error', 'alert'] as const;

/** Real lines carry many fields that the score does not read, and the parser must still pass over them. */
const sessionFields = (nth: number) =>
  `srcip=192.0.2.${nth % 250} srcport=${1024 + (nth % 60_000)} srcintf="internal" srcintfrole="lan" ` +
  `dstip=198.51.100.${nth % 200} dstport=443 dstintf="wan1" dstintfrole="wan" sessionid=${nth} proto=6 ` +
  `action="close" policyid=12 policytype="policy" service="HTTPS" duration=${nth % 90} sentbyte=1820 rcvdbyte=5410`;

function inventFile(now: Date) {
  const lines = Array.from({ length: LINES }, (_, nth) => {
    const firewall = { name: `FGT-${nth % 150}`, serial: `FGT60F00000${10_000 + (nth % 150)}` };
    const at = new Date(now.getTime() - 1000 * (LINES - nth));
    return `${logLine({ firewall, at, level: LEVELS[nth % LEVELS.length], kind: nth % 7 })} ${sessionFields(nth)}`;
  });
  return Buffer.from(lines.join('\n'));
}

/** From a file's bytes to its entries, without storing them. */
export async function measureParser() {
  heading('The log parser');
  const now = new Date();
  const file = inventFile(now);
  const chunks = Array.from({ length: Math.ceil(file.length / CHUNK_BYTES) }, (_, nth) =>
    file.subarray(nth * CHUNK_BYTES, (nth + 1) * CHUNK_BYTES),
  );

  async function parse() {
    let entries = 0;
    for await (const lines of readLog(chunks, { now, timeZone: 'Europe/Paris' })) {
      entries += lines.filter(({ result }) => 'level' in result).length;
    }
    if (entries !== LINES) throw new Error(`Only ${entries} of ${LINES} lines were read`);
  }
  const time = median(await repeat(3, () => timed(parse)));
  const note = `lines of ${Math.round(file.length / LINES)} bytes`;
  show('Lines', (1000 * LINES) / time, '/s', { atLeast: 100_000, note });
}
