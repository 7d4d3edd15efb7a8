import { after } from 'next/server';
import { getDeployment } from '@/lib/runtime/deployment';
import type { Handler } from '@/lib/runtime/handlers';

/** Plain Next.js does not tell us that it is stopping, but it waits for work left to `after`. So no count is lost. */
export function savedAfter(handler: Handler): Handler {
  return (request) => {
    after(() => getDeployment().meter.nextSave());
    return handler(request);
  };
}
