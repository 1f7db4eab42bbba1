import type { z } from 'zod';
import { MIB } from '#contract/sizes.ts';
import { VendorFailure } from './vendor-failure.ts';

/** Reads a body, and stops as soon as it passes the limit. */
export async function readText(url: URL, response: Response, largestBytes: number): Promise<string> {
  const reader = response.body?.getReader();
  if (!reader) return '';

  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    bytes += chunk.value.length;
    if (bytes > largestBytes) {
      throw new VendorFailure('vendor_answer_too_large', url, { megabytes: largestBytes / MIB });
    }
    chunks.push(chunk.value);
  }
  return new TextDecoder().decode(Buffer.concat(chunks));
}

function parseJson(url: URL, text: string): unknown {
  if (!/\S/.test(text)) throw new VendorFailure('vendor_empty_answer', url);
  if (/^\s*</.test(text)) throw new VendorFailure('vendor_html_answer', url);
  try {
    return JSON.parse(text);
  } catch {
    throw new VendorFailure('vendor_malformed_answer', url);
  }
}

/** The first field that a schema refused, such as `pagination.nextCursor`. */
export const faultyField = (error: z.ZodError) => error.issues[0]?.path.map(String).join('.') || '$';

export function parseAnswer<Schema extends z.ZodType>(url: URL, text: string, schema: Schema) {
  const checked = schema.safeParse(parseJson(url, text));
  if (checked.success) return checked.data;
  throw new VendorFailure('vendor_unexpected_answer', url, { field: faultyField(checked.error) });
}
