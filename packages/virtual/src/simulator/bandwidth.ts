import type { Agenda } from './agenda.js';

/** One direction of whatever has a bandwidth: a port, a cable or a fabric's uplink. */
export class Port {
  flows: Flow[] = [];
  /** The latest sharing that included it. */
  round = 0;
  /** While sharing: the bandwidth that is left, and the shares of the flows that have none yet. */
  spare = 0;
  demand = 0;
  /** It is not shared out again before this time. */
  restsUntil = 0;
  changed = false;

  constructor(readonly bytesPerSecond: number) {}
}

/** The way from one rank to another. `ports[i]` carries the fraction `shares[i]` of each message. */
export interface Path {
  readonly ports: readonly Port[];
  readonly shares: readonly number[];
  readonly latencySeconds: number;
}

/** Flows that were given their rates together, and are due to change when the first ends. */
interface Cohort {
  current: boolean;
}

interface Flow {
  readonly route: Path;
  readonly bytes: number;
  readonly onEnd: () => void;
  /** The bytes that were left at the time `since`. */
  left: number;
  since: number;
  rate: number;
  round: number;
  cohort: Cohort | undefined;
  ended: boolean;
}

const ROUNDING = 1e-9;
/**
 * Among this many flows, sharing anew whenever one starts or ends would take quadratic time. It
 * then waits for a small part of the shortest flow's duration, which bounds the error.
 */
const MANY_FLOWS = 128;
const REST = 0.002;

/** Gives flows their max-min fair rates: none can gain without a slower one losing. */
export class Bandwidth {
  #changed: Port[] = [];
  #round = 0;

  constructor(private readonly agenda: Agenda) {}

  start(route: Path, bytes: number, onEnd: () => void): void {
    const flow: Flow = {
      route,
      bytes,
      onEnd,
      left: bytes,
      since: this.agenda.now,
      rate: 0,
      round: 0,
      cohort: undefined,
      ended: false,
    };
    for (const port of route.ports) {
      port.flows.push(flow);
      this.#touch(port);
    }
  }

  /** Shares out the ports whose flows have changed, and those that flows connect to them. */
  settle(): void {
    const [changed, before] = [this.#changed, this.#round];
    this.#changed = [];
    for (const port of changed) {
      if (port.round <= before && port.restsUntil > this.agenda.now) {
        this.agenda.at(port.restsUntil, () => this.#changed.push(port));
        continue;
      }
      port.changed = false;
      if (port.round <= before) this.#share(port);
    }
  }

  #touch(port: Port): void {
    if (!port.changed) this.#changed.push(port);
    port.changed = true;
  }

  #share(seed: Port): void {
    const { ports, flows } = this.#connectedTo(seed);
    if (flows.length === 0) return;
    fill(ports);

    const { now } = this.agenda;
    const cohort = { current: true };
    let [soonest, shortest] = [Infinity, Infinity];
    for (const flow of flows) {
      flow.cohort = cohort;
      soonest = Math.min(soonest, flow.left / flow.rate);
      shortest = Math.min(shortest, flow.bytes / flow.rate);
    }
    if (flows.length > MANY_FLOWS) {
      for (const port of ports) port.restsUntil = now + REST * shortest;
    }
    this.agenda.at(now + soonest, () => {
      if (!cohort.current) return;
      for (const flow of flows) {
        if (flow.left - flow.rate * soonest <= flow.bytes * ROUNDING) this.#end(flow);
      }
    });
  }

  /** It brings each flow up to now, and takes its rate away. */
  #connectedTo(seed: Port): { ports: Port[]; flows: Flow[] } {
    const { now } = this.agenda;
    const round = ++this.#round;
    const ports: Port[] = [];
    const flows: Flow[] = [];
    const reach = (port: Port): void => {
      port.round = round;
      port.spare = port.bytesPerSecond;
      port.demand = 0;
      ports.push(port);
    };
    reach(seed);
    for (const port of ports) {
      let kept = 0;
      for (const flow of port.flows) {
        if (flow.ended) continue;
        port.flows[kept++] = flow;
        if (flow.round === round) continue;
        flow.round = round;
        flow.left = Math.max(0, flow.left - flow.rate * (now - flow.since));
        flow.since = now;
        flow.rate = 0;
        if (flow.cohort) flow.cohort.current = false;
        flows.push(flow);
        const { ports: crossed, shares } = flow.route;
        for (let i = 0; i < crossed.length; i++) {
          if (crossed[i].round !== round) reach(crossed[i]);
          crossed[i].demand += shares[i];
        }
      }
      while (port.flows.length > kept) port.flows.pop();
    }
    return { ports, flows };
  }

  #end(flow: Flow): void {
    flow.ended = true;
    for (const port of flow.route.ports) this.#touch(port);
    flow.onEnd();
  }
}

/** Raises all rates together. The flows of each port that fills up keep the rate that they have. */
function fill(ports: readonly Port[]): void {
  const isOpen = ({ demand }: Port): boolean => demand > ROUNDING;
  for (let open = ports; open.length > 0; open = open.filter(isOpen)) {
    let rate = Infinity;
    for (const { spare, demand } of open) rate = Math.min(rate, spare / demand);
    for (const port of open) {
      if (!isOpen(port) || port.spare / port.demand > rate * (1 + ROUNDING)) continue;
      for (const flow of port.flows) {
        if (flow.rate > 0) continue;
        flow.rate = rate;
        const { ports: crossed, shares } = flow.route;
        for (let i = 0; i < crossed.length; i++) {
          crossed[i].spare -= rate * shares[i];
          crossed[i].demand -= shares[i];
        }
      }
    }
  }
}
