import { OVERSEERS, by } from '../call-rules.ts';

export default () => ({ 'GET /devices': by(OVERSEERS) });
