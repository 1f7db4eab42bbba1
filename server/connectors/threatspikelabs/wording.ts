import { storable } from '#server/platform/database/sql.ts';
import { simplify } from '#server/platform/imports/columns.ts';

const LONGEST_TEXT = 300;

// An incident's fields are not documented, so these are the likely names, best first.
const MACHINE_FIELDS = ['hostname', 'host', 'computer', 'machine', 'devicename', 'device'];
const SUMMARY_FIELDS = ['summary', 'title', 'description', 'message'];

function textFieldsOf(data: string): Map<string, string> {
  try {
    const fields = Object.entries<unknown>(JSON.parse(data) as Record<string, unknown>);
    return new Map(
      fields.flatMap(([name, value]) =>
        typeof value === 'string' && value ? [[simplify(name), value]] : [],
      ),
    );
  } catch {
    // A file's data column is free text.
    return new Map();
  }
}

/** What an incident's data says in brief, and the machine if it names one. */
export function wordIncident(data: string): { machine: string | undefined; summary: string } {
  const fields = textFieldsOf(data);
  const first = (names: string[]) => names.map((name) => fields.get(name)).find(Boolean);
  const cut = (text: string) => storable(text.slice(0, LONGEST_TEXT));
  const machine = first(MACHINE_FIELDS);
  return { machine: machine && cut(machine), summary: cut(first(SUMMARY_FIELDS) ?? data) };
}
