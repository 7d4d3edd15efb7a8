'use client';

import { useEffect } from 'react';
import { type AgentTool, agentTools } from '@/lib/docs/agent-tools';
import type { Language } from '@/lib/docs/pages';

interface ModelContext {
  registerTool: (tool: AgentTool, options: { signal: AbortSignal }) => unknown;
}

declare global {
  interface Document {
    modelContext?: ModelContext;
  }
  interface Navigator {
    modelContext?: ModelContext;
  }
}

/** Offers the WebMCP tools for as long as the page is open. A browser without WebMCP is left as it is. */
export function AgentTools({ language }: { language: Language }): null {
  useEffect(() => {
    const context = document.modelContext ?? navigator.modelContext;
    if (!context) return;
    const registration = new AbortController();
    // An early abort rejects, and an old preview throws. Neither may break the page.
    void Promise.allSettled(
      agentTools(language).map(async (tool) => context.registerTool(tool, { signal: registration.signal })),
    );
    return () => registration.abort();
  }, [language]);
  return null;
}
