import { z } from 'zod';
import { defineCall } from '../call.ts';
import { nothing } from '../fields.ts';

export const getMeta = defineCall({
  method: 'GET',
  path: '/meta',
  summary: 'The version, and what this server offers beyond the plain v1 calls',
  permission: 'public',
  scope: 'shared',
  answer: z.object({
    version: z.string(),
    features: z.array(z.string()),
    time_zone: z.string(),
    support_email: z.string().nullable(),
    /** The oldest desktop app that may use this server, and where to get a newer one. Absent when any will do. */
    minimum_app: z.object({ version: z.string(), download_url: z.string() }).optional(),
  }),
});

export const getHealth = defineCall({
  method: 'GET',
  path: '/health',
  summary: 'Succeeds while the server can reach its database',
  permission: 'public',
  scope: 'shared',
  answer: nothing,
});

export const getOpenApi = defineCall({
  method: 'GET',
  path: '/openapi.json',
  summary: 'This document',
  permission: 'public',
  scope: 'shared',
  answer: 'file',
});
