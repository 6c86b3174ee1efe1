/** A control port takes links and queries, and a data port takes channels. They may be one. */
export type Port = 'control' | 'data';

/** An address at which a rank listens. */
export interface Listening extends Readonly<Record<Port, number>> {
  readonly address: string;
  /** Equal for addresses in one subnet. */
  readonly subnet?: string;
}

/** What a rank says about itself when it joins, and what the bootstrap server adds. */
export interface Member {
  /** Equal for ranks that share a kernel, and so its cores. */
  readonly kernel: string;
  /** Equal for ranks that reach each other over loopback. */
  readonly network: string;
  /** Equal for ranks that may share memory. */
  readonly hostId: string;
  readonly hostName: string;
  readonly pid: number;
  /** Equal for ranks on one JavaScript thread. */
  readonly thread: string;
  /** The affinity mask, in hexadecimal. */
  readonly cpus: string;
  /** The cores' worth of time of each cgroup that limits it. */
  readonly cpuQuotas?: Readonly<Record<string, number>>;
  /** Where a rank without the addon takes channels from the threads of its `process`. */
  readonly threads?: { readonly process: string; readonly address: string };
  /** It offers a transport on which ranks of a host map each other's arrays. */
  readonly sharesMemory: boolean;
  /** One per plane. A rank that chose none gets the one from which it joined. */
  readonly addresses: readonly string[];
  /** Its connections leave from `addresses` too. */
  readonly chosePlanes: boolean;
  /** Those, and its other addresses. */
  readonly listening: readonly Listening[];
  /** HCCL_ADVERTISE_ADDR. */
  readonly advertised?: string;
  /** Its address as seen from beyond its NAT, if it is behind one. */
  readonly outside?: string;
}

/** One plane between this rank and a peer, by their addresses. */
export interface Route {
  readonly plane: number;
  readonly near: string;
  readonly far: string;
}

/** Whether they reach each other over a SharedArrayBuffer, if the rank graph has them on one host. */
export const inOneProcess = (a: Member, b: Member): boolean =>
  a.threads !== undefined && a.hostId === b.hostId && a.threads.process === b.threads?.process;

export const listeningAt = (member: Member, address: string): Listening | undefined =>
  member.listening.find((each) => each.address === address);
