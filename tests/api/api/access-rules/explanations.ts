export default () => ({
  'GET /dashboard/explanation': 'signed-in',
  'GET /dashboard/{pid}/explanation': 'hotel',
});
