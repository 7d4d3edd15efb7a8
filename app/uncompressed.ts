import type { Handler } from '@/lib/runtime/handlers';

/** Next drops a route handler's Content-Encoding header, so the handler must not compress. */
export function uncompressed(handler: Handler): Handler {
  return (request) => {
    request.headers.delete('accept-encoding');
    return handler(request);
  };
}
