// The least that a Fastify server can do with PostgreSQL.
import { fastify } from 'fastify';
import pg from 'pg';

const pool = new pg.Pool({ connectionString: process.argv[2] });
const app = fastify();
app.route({ method: 'GET', url: '/v1/one', handler: async () => (await pool.query('select 1')).rows });
const url = await app.listen({ host: '127.0.0.1', port: 0 });
process.on('disconnect', () => process.exit()).send?.(url);
