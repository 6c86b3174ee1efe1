/** For a text that is known to be a host. `net.isIPv6` takes 10 ms to compile its pattern. */
export const familyOf = (host: string): 'ipv4' | 'ipv6' => (host.includes(':') ? 'ipv6' : 'ipv4');
