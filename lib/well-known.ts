/** Where the site's own pages call the REST API. */
export const SITE_API = '/site-api';

/** Where the keyless documents are, on whichever origin has them. */
export const PATHS = {
  agentCard: '/.well-known/agent-card.json',
  keySet: '/.well-known/jwks.json',
  apiCatalog: '/.well-known/api-catalog',
  aiCatalog: '/.well-known/ai-catalog.json',
  protectedResource: '/.well-known/oauth-protected-resource',
  skills: '/.well-known/agent-skills',
  skillsIndex: '/.well-known/agent-skills/index.json',
  serverCard: '/mcp/server-card',
  openApi: '/openapi.json',
  auth: '/auth.md',
  registry: '/registry/agents',
} as const;

/** Other names that scanners and older clients ask for. */
export const ALIASES = new Map<string, string>([
  ['/.well-known/mcp/server-card.json', PATHS.serverCard],
  ['/.well-known/mcp.json', PATHS.serverCard],
  ['/.well-known/ard.json', PATHS.aiCatalog],
]);

const FIXED_PATHS = new Set([...Object.values(PATHS), ...ALIASES.keys()]);

export function isDocumentPath(path: string): boolean {
  return FIXED_PATHS.has(path) || path.startsWith(`${PATHS.protectedResource}/`) || path.startsWith(`${PATHS.skills}/`);
}

/** The two origins, without a trailing slash. They may be the same. */
export interface Origins {
  siteUrl: string;
  apiUrl: string;
}

/** A request's path, with whatever could end a quoted header value or a link escaped. */
export function escapePath(path: string): string {
  return path.replace(/[^\w/.~%:@!$&'()*+,;=-]/g, (character) =>
    Buffer.from(character).toString('hex').toUpperCase().replace(/../g, '%$&'),
  );
}
