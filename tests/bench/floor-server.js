// The yardstick: a bare HTTP server that answers with one indexed, prepared query.
import { createServer } from 'node:http';
import postgres from 'postgres';

const sql = postgres(process.env.DATABASE_URL, { max: 1 });

createServer(async (request, response) => {
  const rows = await sql`select name, lng, lat from places where dataset = 1 and id = ${Number(request.url.slice(1))}`;
  response.setHeader('content-type', 'application/json');
  response.end(JSON.stringify(rows));
}).listen(Number(process.env.PORT), '127.0.0.1', () => console.log('listening'));
