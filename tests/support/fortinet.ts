import { logLine } from '#server/host/simulators/fortinet/log-lines.ts';
import { DAY_MS } from '#server/platform/time/calendar.ts';

export const EXAMPLE_FIREWALL = { serial: 'FGT60FTEST000001', name: 'FW-Harbour-View' };

/** What `exampleBLog` scores alone with the default weights. */
export const EXAMPLE_FIREWALL_SCORE = 84.6;

export const logFile = (...lines: string[]) => Buffer.from(`${lines.join('\n')}\n`);

/** One firewall heard on all 30 days up to `now`: one alert id every other day, and three warning ids each day. */
export function exampleBLog(now = new Date(), firewall = EXAMPLE_FIREWALL) {
  const days = Array.from({ length: 30 }, (_, index) => {
    const at = new Date(now.getTime() - (29 - index) * DAY_MS);
    return [
      logLine({ firewall, at, level: 'notice' }),
      ...[0, 1, 2].map((kind) => logLine({ firewall, at, level: 'warning', kind })),
      ...(index % 2 === 0 ? [logLine({ firewall, at, level: 'alert' })] : []),
    ];
  });
  return logFile(...days.flat());
}
