import { BlockList, isIP } from 'node:net';

const PRIVATE = new BlockList();
for (const [network, bits] of [
  ['127.0.0.0', 8],
  ['10.0.0.0', 8],
  ['172.16.0.0', 12],
  ['192.168.0.0', 16],
] as const)
  PRIVATE.addSubnet(network, bits);
PRIVATE.addAddress('::1', 'ipv6');
PRIVATE.addSubnet('fc00::', 7, 'ipv6');

/** Who is asking. Only a proxy on our own network is believed, and only for the address that it added itself. */
export function clientAddress(request: Request): string {
  // The front server's requests know their peer. Under plain Next.js there is only the header.
  const peer = 'ip' in request && typeof request.ip === 'string' ? request.ip : '';
  const isProxy = !peer || PRIVATE.check(peer, isIP(peer) === 6 ? 'ipv6' : 'ipv4');
  return (isProxy && request.headers.get('x-forwarded-for')?.split(',').at(-1)?.trim()) || peer;
}
