import { refuse } from '@hcomm/plugin-api/internal';

const PREFIX = 'hcomm-endpoint:1:';

/** How to reach an endpoint, and to prove that one may. */
export interface Descriptor {
  /** Endpoints with the same host try shared memory. */
  readonly host: string;
  readonly routes: readonly { readonly host: string; readonly port: number }[];
  readonly secret: string;
}

export const encodeDescriptor = (descriptor: Descriptor): string =>
  PREFIX + Buffer.from(JSON.stringify(descriptor)).toString('base64url');

const isRoute = ({ host, port }: Descriptor['routes'][number]): boolean =>
  typeof host === 'string' && Number.isInteger(port) && port > 0 && port < 2 ** 16;

export function decodeDescriptor(text: string): Descriptor {
  try {
    const json = Buffer.from(text.trim().slice(PREFIX.length), 'base64url').toString();
    const { host, routes, secret } = JSON.parse(json) as Descriptor;
    const whole = typeof secret === 'string' && routes.length > 0 && routes.every(isRoute);
    if (whole && text.trim().startsWith(PREFIX)) {
      return { host, secret, routes: routes.map(({ host, port }) => ({ host, port })) };
    }
  } catch {
    // The text is not repeated, since it may hold a secret.
  }
  return refuse(
    `connect: expected the whole descriptor of an endpoint, a text that starts with "${PREFIX}".`,
  );
}
