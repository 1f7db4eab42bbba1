// An incident's data is free text, or the vendor's whole record as JSON. Its fields are not documented.
import { parse as parseLeniently, printParseErrorCode, type ParseError } from 'jsonc-parser';
import { criteriaOf } from '../catalogue/index.ts';
import { quoteLongNumbers } from '../long-numbers.ts';

export interface DataField {
  /** Its own name in words: `detection.sourceIp` gives "Source ip". */
  name: string;
  value: string | number | boolean;
}

const MOST_FIELDS = 100;

// The likely names, best first.
const MACHINE_FIELDS = ['hostname', 'host', 'computer', 'computername', 'machine', 'devicename', 'device'];
const SUMMARY_FIELDS = ['summary', 'title', 'description', 'message'];

export const squashed = (name: string) => name.toLowerCase().replaceAll(/[\s_-]/g, '');

const TYPES = new Map(criteriaOf('threatSpikeLabs').map(({ id }) => [squashed(id), id]));

/** The incident type that a value names, as `lateralMovement` or `lateral-movement`. */
export const typeNamedBy = (value: DataField['value']) => TYPES.get(squashed(String(value)));

export const isInstant = (value: DataField['value']) =>
  /^\d{4}-\d\d-\d\dT\d\d:\d\d[\d:.]*(?:Z|[+-]\d\d:\d\d)$/.test(String(value));

/** A name from a program as words. Abbreviations keep their capitals. */
export function inWords(name: string): string {
  const words = name
    .replaceAll(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .split(/[\s_-]+/)
    .filter(Boolean);
  const text = words.map((word) => (word === word.toUpperCase() ? word : word.toLowerCase())).join(' ');
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** What there is of a record that was stored cut short. Undefined for text that only begins like one. */
function parseCut(json: string): unknown {
  const faults: ParseError[] = [];
  const record: unknown = /^\{\s*"/.test(json) ? parseLeniently(json, faults) : undefined;
  const isOpen = faults.some(({ error }) => printParseErrorCode(error) === 'CloseBraceExpected');
  return isOpen && faults.every(({ offset, length }) => offset + length >= json.length) ? record : undefined;
}

function parse(data: string): unknown {
  // Free text is common, and a failed parse is slow.
  if (!/^\s*[[{]/.test(data)) return undefined;
  const json = quoteLongNumbers(data);
  for (const read of [JSON.parse, parseCut]) {
    try {
      return read(json);
    } catch {
      // It is not whole, or is nested too deeply.
    }
  }
  return undefined;
}

const isScalar = (value: unknown) =>
  typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean';

/** A record's values in their order, however they are nested. Undefined for free text. */
export function fieldsOf(data: string): DataField[] | undefined {
  const record = parse(data);
  if (typeof record !== 'object' || record === null) return undefined;

  const fields: DataField[] = [];
  const pending: [name: string, value: unknown][] = [['', record]];
  for (let next = pending.pop(); next && fields.length < MOST_FIELDS; next = pending.pop()) {
    const [name, value] = next;
    if (isScalar(value)) {
      if (value !== '') fields.push({ name: inWords(name), value });
    } else if (typeof value === 'object' && value !== null) {
      for (const [key, inner] of Object.entries(value).toReversed()) {
        // "Name" alone would not say whose it is.
        const own = /^(?:name|id)$/i.test(key) ? `${name} ${key}` : key;
        pending.push([Array.isArray(value) ? name : own, inner]);
      }
    }
  }
  return fields;
}

export const SEPARATOR = ' · ';

const asTheyAre = ({ name, value }: DataField) => (name ? `${name}: ${value}` : String(value));

/** What the data says in one line, and the machine if it names one. It leaves out the type, flags and times. */
export function briefOf(data: string, word = asTheyAre): { machine?: string; summary: string } {
  const fields = fieldsOf(data);
  if (!fields) return { summary: data };

  const first = (names: string[]) =>
    names
      .map((name) => fields.find((field) => squashed(field.name) === name && typeof field.value === 'string'))
      .find(Boolean);
  const [machine, summary] = [first(MACHINE_FIELDS), first(SUMMARY_FIELDS)];
  const others = fields.filter(
    (field) =>
      field !== machine &&
      typeof field.value !== 'boolean' &&
      !isInstant(field.value) &&
      !typeNamedBy(field.value),
  );
  return {
    machine: machine && String(machine.value),
    summary: summary ? String(summary.value) : others.map((field) => word(field)).join(SEPARATOR),
  };
}
