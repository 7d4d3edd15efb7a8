// Valhalla with none of our tuning, behind the plainest HTTP server: what UNMAP_ROUTER_URL might point at.
import { createServer } from 'node:http';
import { Actor } from '@valhallajs/valhallajs';

const METHODS = { sources_to_targets: 'matrix', optimized_route: 'optimizedRoute', trace_route: 'traceRoute' };
const actor = new Actor(process.env.VALHALLA_CONFIG);

createServer(async (request, response) => {
  let body = '';
  for await (const chunk of request) body += chunk;
  const action = request.url.slice(1);
  try {
    response.end(JSON.stringify(await actor[METHODS[action] ?? action](body)));
  } catch ({ code, message, httpCode }) {
    response.writeHead(httpCode).end(JSON.stringify({ error_code: code, error: message, status_code: httpCode }));
  }
}).listen(Number(process.env.PORT), '127.0.0.1', () => console.log('listening'));
