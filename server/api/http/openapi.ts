import fastifySwagger from '@fastify/swagger';
import type { FastifyInstance, FastifySchema } from 'fastify';
import { jsonSchemaTransform } from 'fastify-type-provider-zod';
import { z } from 'zod';
import type { Call } from '#contract/call.ts';
import { refusal } from '#contract/problem.ts';
import { can, rolesWith } from '#contract/roles.ts';
import { isNarrowedByTag, tagQuery } from '#contract/tags.ts';
import { VERSION } from '#server/platform/version.ts';

const file = z.string().meta({ format: 'binary' });

function paramsOf({ params, path }: Call) {
  return path.includes(':') ? params : undefined;
}

function queryOf(call: Call) {
  return isNarrowedByTag(call) ? (call.query?.safeExtend(tagQuery.shape) ?? tagQuery) : call.query;
}

/** The access rule for programs that know only admins and normal users. */
function accessOf({ permission, scope }: Call) {
  if (permission === 'public') return 'public';
  if (!can('manager', permission)) return 'admin';
  return scope === 'hotel' ? 'hotel' : 'signed-in';
}

export const answerSchemaOf = ({ answer }: Call) =>
  answer === 'file' ? file : answer.extend({ success: z.boolean() });

/** What Fastify checks a call against, and what the OpenAPI document says of it. */
export function schemaOf(call: Call): FastifySchema {
  const { summary, permission, scope, body } = call;
  const [params, query] = [paramsOf(call), queryOf(call)];
  return {
    summary,
    security: permission === 'public' ? [] : [{ token: [] }],
    'x-permission': permission,
    'x-scope': scope,
    'x-roles': permission === 'public' ? undefined : rolesWith(permission),
    'x-access': accessOf(call),
    'x-accepts-push-token': call.acceptsPushToken,
    ...(params && { params }),
    ...(query && { querystring: query }),
    ...(body === 'file' && { consumes: ['application/octet-stream'] }),
    // Fastify checks a missing body as null.
    ...(body && body !== 'file' && { body: z.preprocess((value) => value ?? undefined, body) }),
    response: { 200: answerSchemaOf(call), default: refusal },
  } as FastifySchema;
}

export async function describeRoutes(app: FastifyInstance): Promise<void> {
  await app.register(fastifySwagger, {
    openapi: {
      openapi: '3.1.0',
      info: { title: 'Hotel Posture', version: VERSION },
      components: { securitySchemes: { token: { type: 'apiKey', in: 'header', name: 'x-api-key' } } },
    },
    transform: (route) => {
      const takesFile = route.schema?.consumes !== undefined;
      return jsonSchemaTransform(takesFile ? { ...route, schema: { ...route.schema, body: file } } : route);
    },
  });
}
