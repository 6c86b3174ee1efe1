/** For a text that is known to be a host. `net.isIPv6` takes 10 ms to compile its pattern. */
export const familyOf = (host: string): 'ipv4' | 'ipv6' => (host.includes(':') ? 'ipv6' : 'ipv4');

/** An IPv4 address as a socket for both families shows it, made plain. */
export const unmapped = (address = ''): string => address.replace(/^::ffff:(?=\d+\.)/, '');

export const isLoopback = (address: string): boolean =>
  /^(::ffff:)?127(\.\d+){3}$|^[0:]+:0*1$|^localhost$/i.test(address);
