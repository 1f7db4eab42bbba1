import { z } from 'zod';
import { defineCall } from '../call.ts';
import { pidParams, text } from '../fields.ts';
import { spell } from './findings.ts';

export const LONGEST_NOTE = 1000;

export const acknowledgeFinding = defineCall({
  method: 'POST',
  path: '/findings/:pid/acknowledge',
  summary: 'Says that the caller is dealing with an open finding. The first to say so may send a new note',
  permission: 'findings.acknowledge',
  scope: 'hotels',
  params: pidParams,
  body: z.object({ note: text(LONGEST_NOTE).optional() }),
  answer: z.object({ finding: spell }),
});
