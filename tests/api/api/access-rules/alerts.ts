export default () => ({
  'GET /alerts': 'signed-in',
  'GET /alerts/settings': 'signed-in',
  'PATCH /alerts/settings': 'admin',
  'GET /account/subscription': 'signed-in',
  'PATCH /account/subscription': 'signed-in',
  'GET /attention': 'signed-in',
  'GET /attention/count': 'signed-in',
});
