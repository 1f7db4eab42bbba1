import { expect, test } from 'vitest';
import { startTestServer } from '#tests/support/test-server.ts';

const { admin } = await startTestServer();
await admin.createHotel('OLD', { name: 'Old Mill' });

const linesOf = ({ rejected }) => rejected.map(({ line, reason }) => `${line}: ${reason}`);

const HOTELS = Buffer.from(
  [
    'Hotels of the group;;;',
    'Code;Name;Colour;Address',
    'PAR;Hôtel d’Été;#123abc;"1 rue Exemple; Paris"',
    'LYO;Lyon Centre;;2 rue Exemple',
    '',
    'par;Paris Again;;3 rue Exemple',
    'NEW;OLD MILL;;4 rue Exemple',
    'RED;Red House;red;5 rue Exemple',
    'all;Everything;;6 rue Exemple',
  ].join('\r\n'),
);

test('a dry run answers as the import of hotels does, and changes nothing', async () => {
  const dry = await admin.post('/properties/import?dry_run=true', HOTELS);
  expect((await admin.get('/properties')).total).toBe(1);

  expect(await admin.post('/properties/import', HOTELS)).toEqual(dry);
  expect(dry.imported).toBe(2);
  expect(linesOf(dry)).toEqual([
    '6: Another hotel already has the code “par”.',
    '7: Another hotel already has the name “OLD MILL”.',
    '8: “red” is not a hex color, such as #1c7ed6.',
    '9: “all” cannot be a code, which holds no comma and is not “all”.',
  ]);
  expect((await admin.get('/properties')).properties).toMatchObject([
    { code: 'PAR', name: 'Hôtel d’Été', color: '#123abc', address: '1 rue Exemple; Paris' },
    { code: 'LYO', color: expect.stringMatching(/^#[\da-f]{6}$/) },
    { code: 'OLD' },
  ]);
  expect((await admin.post('/properties/import', HOTELS)).imported).toBe(0);
});

test('users are imported with the hotels that each row names, and never with all by default', async () => {
  const file = Buffer.from(
    [
      'First name,Last name,E-mail,Hotels,Role,Enabled',
      'Ana,One,ANA@example.com,"old, PAR",,',
      'Bo,Two,bo@example.com,ALL,Admin,no',
      'Cy,Three,cy@example.com,,,',
      'Di,Four,di@example.com,OLD;NOWHERE,,',
      'Ed,Five,admin@example.com,OLD,,',
      'Fay,Six,not-an-address,OLD,,',
      'Gus,Seven,gus@example.com,OLD,Boss,',
    ].join('\n'),
  );
  const dry = await admin.post('/users/import?dry_run=true', file);
  expect((await admin.get('/users')).total).toBe(1);

  expect(await admin.post('/users/import', file)).toEqual(dry);
  expect(linesOf(dry)).toEqual([
    expect.stringMatching(/^4: .*property_rights/),
    '5: No hotel has the code “NOWHERE”.',
    '6: Another user already has this e-mail address.',
    '7: “not-an-address” is not a valid e-mail address.',
    '8: The role is admin, regional_admin, analyst, auditor or manager, not “Boss”.',
  ]);
  expect((await admin.get('/users?offset=1')).users).toMatchObject([
    { email: 'ana@example.com', property_rights: 'OLD,PAR', is_admin: false, is_active: true },
    { email: 'bo@example.com', property_rights: 'all', is_admin: true, is_active: false },
  ]);
});
