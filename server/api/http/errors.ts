import type { FastifyError, FastifyReply, FastifyRequest } from 'fastify';
import type { z } from 'zod';
import type { Problem } from '#contract/problem.ts';
import { MIB } from '#contract/sizes.ts';
import { describeProblem, Failure, Refusal } from '#server/platform/problems/failure.ts';
import { invalidField } from '#server/platform/problems/invalid-field.ts';

export const LARGEST_JSON_BYTES = MIB;

/** Fastify holds each of Zod's issues as a `keyword` with `params`. */
function describeInvalidInput({ validation = [], validationContext = 'body' }: FastifyError): Problem {
  const { keyword, params, message, instancePath = '' } = validation[0] ?? {};
  const field = instancePath.slice(1).replaceAll('/', '.') || validationContext;
  const issue = { ...params, code: keyword, message } as z.core.$ZodIssue;
  return describeProblem('invalid_field', invalidField(field, issue));
}

/** The codes with which the system and PostgreSQL say that the database cannot be reached just now. */
const DATABASE_AWAY = /^(?:ECONNREFUSED|ECONNRESET|EPIPE|57P0\d|08\d{3})$/;

const isDatabaseAway = ({ code, message }: FastifyError) =>
  DATABASE_AWAY.test(code) || /^Connection terminated|connection error and is not queryable/.test(message);

function explain(error: FastifyError): [status: number, Problem] {
  if (error instanceof Refusal) return [error.status, error.problem];
  if (error instanceof Failure) return [400, error.problem];
  if (error.validation) return [400, describeInvalidInput(error)];
  if (error.statusCode === 413) {
    return [413, describeProblem('too_large', { limit: `${LARGEST_JSON_BYTES / MIB} MiB` })];
  }
  if (error.code === 'FST_ERR_CTP_INVALID_JSON_BODY') return [400, describeProblem('not_json')];
  if (error.statusCode && error.statusCode < 500) {
    return [400, describeProblem('bad_request', { reason: error.message })];
  }
  if (isDatabaseAway(error)) return [503, describeProblem('database_away')];
  return [500, describeProblem('server_error')];
}

/** Every error answers as `{success: false, code, message}`. The details of an unexpected one stay in the log. */
export function answerError(error: FastifyError, request: FastifyRequest, reply: FastifyReply): void {
  const [status, problem] = explain(error);
  // An upload that its sender cuts off fails as a lost database does, but is no fault of the server's.
  if (status >= 500 && error !== request.raw.errored)
    request.log.error({ err: error, route: request.routeOptions.url }, 'A call failed');

  // What is left of an upload is dropped, so that the client can finish sending and read the answer.
  request.raw.resume();
  if (status === 429) reply.header('retry-after', Number(problem.values?.minutes ?? 1) * 60);
  void reply.status(status).send({ success: false, ...problem });
}
