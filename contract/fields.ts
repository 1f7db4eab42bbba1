import { z } from 'zod';

const LARGEST_ID = 2 ** 31 - 1;

/** An id as callers send it: a number, or the same in a string. */
export const pid = z.coerce.number<number | string>().int().min(1).max(LARGEST_ID);
export const pidParams = z.object({ pid });

/** ISO 8601, in UTC. */
export const instant = z.string();
/** A calendar day in the group's time zone. */
export const day = z.iso.date().refine((value) => !value.startsWith('0000'), 'has no year 0');

export const text = (longest: number) => z.string().trim().max(longest);
export const requiredText = (longest: number) => text(longest).min(1, 'is required');

const EMAIL_PATTERN = /^[^\s@]+@[^\s@]+\.[^\s@]+$/;
/** Mail headers give these characters a meaning, so an address that holds one could name a second recipient. */
const MAIL_SYNTAX = /[<>()[\]\\,;:"]/;
const LONGEST_EMAIL = 254;

export const isEmail = (value: string) =>
  value.length <= LONGEST_EMAIL && EMAIL_PATTERN.test(value) && !MAIL_SYNTAX.test(value);
export const email = z.string().trim().toLowerCase().refine(isEmail, 'is not a valid e-mail address');

export const HEX_COLOR_PATTERN = /^#(?:[\da-f]{3}|[\da-f]{6})$/i;

export const LANGUAGES = ['en', 'fr'] as const;
export const language = z.enum(LANGUAGES);
export type Language = z.output<typeof language>;

export const nothing = z.object({});

/** Without `limit` a list is not paged. `sort` takes one of the columns, or `-column` for descending. */
export function listQuery<const Column extends string>(...columns: [Column, ...Column[]]) {
  const descending = columns.map((column) => `-${column}` as const);
  return z.object({
    limit: z.coerce.number<number>().int().min(1).max(10_000).optional(),
    offset: z.coerce.number<number>().int().min(0).max(LARGEST_ID).optional(),
    search: text(200).optional(),
    /** Widens `search` from the list's main column to every text column that its screen shows. */
    search_in: z.literal('all').optional(),
    sort: z.enum([...columns, ...descending]).optional(),
  });
}

/** How many rows match, before paging. A plain v1 server sends whole lists and no total. */
export const total = z.number().optional();
