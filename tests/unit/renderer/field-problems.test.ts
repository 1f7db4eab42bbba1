import i18next from 'i18next';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { updateManualGroup } from '#contract/calls/manual-entries.ts';
import { createProperty } from '#contract/calls/properties.ts';
import { FIELD_LABELS } from '#renderer/shared/api/field-labels.ts';
import { wordProblem } from '#renderer/shared/api/problem.ts';
import en from '#resources/locales/en.ts';
import fr from '#resources/locales/fr.ts';
import { describeProblem } from '#server/platform/problems/failure.ts';
import { invalidField } from '#server/platform/problems/invalid-field.ts';

await i18next.init({
  resources: { en: { translation: en }, fr: { translation: fr } },
  interpolation: { escapeValue: false },
});

async function worded(problem, language = 'en') {
  await i18next.changeLanguage(language);
  return wordProblem(problem).replaceAll(/\s/g, ' ');
}

function refusalOf({ body: schema }, body) {
  const [issue] = schema.safeParse(body).error.issues;
  return describeProblem('invalid_field', invalidField(issue.path.join('.'), issue));
}

const GROUP = { name: 'Training', description: '', deduct_score: false };
const HOTEL = { code: 'A', name: 'A', color: '#123', address: 'Quay' };

test.each([
  [
    { awareness_score: 101 },
    '“Awareness” must be at most 100.',
    'Le champ « Sensibilisation » doit valoir au plus 100.',
  ],
  [
    { compliance_score: -1 },
    '“Compliance” must be at least 0.',
    'Le champ « Conformité » doit valoir au moins 0.',
  ],
  [
    { experience_score: 1.5 },
    '“Experience” must be a whole number.',
    'Le champ « Expérience » doit être un nombre entier.',
  ],
  [{ name: ' ' }, '“Name” is required.', 'Le champ « Nom » est obligatoire.'],
])('%j is refused in the words of the form', async (change, english, french) => {
  const problem = refusalOf(updateManualGroup, { ...GROUP, ...change });
  expect(await worded(problem)).toBe(english);
  expect(await worded(problem, 'fr')).toBe(french);
});

test('a length and a format are told', async () => {
  expect(await worded(refusalOf(createProperty, { ...HOTEL, name: 'x'.repeat(201) }))).toBe(
    '“Name” can hold at most 200 characters.',
  );
  expect(await worded(refusalOf(createProperty, { ...HOTEL, color: 'red' }))).toBe(
    '“Color” must be a hex color, such as #1c7ed6.',
  );
  expect(await worded(refusalOf(createProperty, { ...HOTEL, name: undefined }))).toBe('“Name” is required.');
});

test("other problems name a form's field by its label, and a vendor's as it is", async () => {
  expect(await worded(describeProblem('secret_needed_again', { field: 'apiKey' }))).toContain('(API key)');
  expect(await worded(describeProblem('threatspike_field_missing', { field: 'name' }))).toContain(
    'field name.',
  );
  const fromOlderServer = describeProblem('invalid_field', {
    field: 'scores_weight.2.awareness',
    reason: 'Too big',
  });
  expect(await worded(fromOlderServer)).toBe('Awareness: Too big');
});

/** The app fills these in itself, so a user cannot get them wrong. */
const NEVER_TYPED =
  /^(ids?|(group_|quest_|file_)?pids?|propertyPids?|property|finding_ids?|link_to|key|(current_)?version|table|rows|year|quarter|month|state|challenge|verifier|(push_)?source|expected_checks)$/;

const callsIn = (value) => {
  if (typeof value !== 'object' || value === null || value instanceof z.ZodType) return [];
  return 'method' in value ? [value] : Object.values(value).flatMap(callsIn);
};

/** The names of the texts and numbers in a JSON schema. A choice or a switch cannot be mistyped. */
function typedFields(schema, name?) {
  const isTyped =
    name && ['string', 'number', 'integer'].includes(schema.type) && !schema.enum && !schema.const;
  const parts = [schema.items, ...(schema.anyOf ?? [])].filter(Boolean);
  return [
    ...(isTyped ? [name] : []),
    ...parts.flatMap((part) => typedFields(part, name)),
    ...Object.entries(schema.properties ?? {}).flatMap(([key, part]) => typedFields(part, key)),
  ];
}

test('every field that a user types has a label', () => {
  const calls = callsIn(import.meta.glob('../../../contract/calls/*.ts', { eager: true }));
  const fields = calls
    .filter(({ body }) => body instanceof z.ZodType)
    .flatMap(({ body }) => typedFields(z.toJSONSchema(body, { io: 'input', unrepresentable: 'any' })));
  expect(fields).toContain('awareness_score');
  expect([...new Set(fields)].filter((name) => !FIELD_LABELS[name] && !NEVER_TYPED.test(name))).toEqual([]);
  expect(Object.values(FIELD_LABELS).filter((key) => !i18next.exists(key, { lng: 'en' }))).toEqual([]);
});
