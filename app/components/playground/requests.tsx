'use client';

import { type ReactNode, useState } from 'react';
import { CopyButton } from '@/app/components/copy-button';
import { a2aCommand, mcpCommand, restCommand } from '@/lib/docs/requests';
import type { Call } from './calls';
import { useSetup } from './setup';

const WRITERS = { REST: restCommand, A2A: a2aCommand, MCP: mcpCommand };
const PROTOCOLS = ['REST', 'A2A', 'MCP'] as const;

/** The calls that are on show, as commands to copy. */
export function Requests({ calls }: { calls: Call[] }): ReactNode {
  const { text, apiUrl, endpoints, language } = useSetup();
  const [protocol, setProtocol] = useState<keyof typeof WRITERS>('REST');
  return (
    <details className="requests" open>
      <summary>{text.request}</summary>
      <fieldset className="segments">
        <legend className="visually-hidden">{text.protocol}</legend>
        {PROTOCOLS.map((each) => (
          <label key={each}>
            <input type="radio" name="protocol" checked={protocol === each} onChange={() => setProtocol(each)} />
            {each}
          </label>
        ))}
      </fieldset>
      {calls.map(({ name, args }) => {
        const endpoint = endpoints[name];
        const command = endpoint ? WRITERS[protocol](apiUrl, endpoint, args) : '';
        return (
          <div key={name} className="code-block">
            <pre>
              <code>{command}</code>
            </pre>
            <CopyButton text={command} language={language} />
          </div>
        );
      })}
    </details>
  );
}
