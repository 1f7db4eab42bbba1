import type { FastifySerializerCompiler } from 'fastify';
import { ResponseSerializationError } from 'fastify-type-provider-zod';
import { z } from 'zod';
import type { AnswerOf, Call } from '#contract/call.ts';
import { answerSchemaOf } from './openapi.ts';

/** Checks an answer, and drops what its schema does not name. Each schema is compiled when it is first needed. */
export const serializeAnswers: FastifySerializerCompiler<z.ZodType> = ({ schema, method, url }) => {
  let compiled: z.ZodType | undefined;
  return (answer) => {
    compiled ??= z.compile(schema);
    const { data, error } = compiled.safeParse(answer);
    if (error) throw new ResponseSerializationError(method, url, { cause: error });
    return JSON.stringify(data);
  };
};

/** Makes a call's answers as they are sent, for a handler that gives the same one many times. */
export function serializerOf<C extends Call>(call: C): (answer: AnswerOf<C>) => Buffer {
  const serialize = serializeAnswers({ schema: answerSchemaOf(call), method: call.method, url: call.path });
  return (answer) => Buffer.from(serialize({ success: true, ...(answer as object) }));
}
