import { pino, stdTimeFunctions, type DestinationStream, type Logger } from 'pino';

/** Database and HTTP errors carry query parameters and headers, so only these fields of one are logged. */
function describeError(error: unknown): unknown {
  if (!(error instanceof Error)) return { message: String(error) };
  const { name, message, stack, code, cause } = error as NodeJS.ErrnoException;
  return { name, message, code, stack, cause: cause === undefined ? undefined : describeError(cause) };
}

/** One JSON object a line. */
export const createLogger = (level: string, destination?: DestinationStream): Logger =>
  pino(
    {
      level,
      timestamp: stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
      serializers: { err: describeError },
    },
    destination,
  );
