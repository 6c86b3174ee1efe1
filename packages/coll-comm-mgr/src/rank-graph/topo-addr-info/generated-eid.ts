import type { MeshPorts } from '../layers.js';
import type { Interface } from '../model.js';

const hex = (value: number): string => value.toString(16).padStart(8, '0');

/** An interface whose EID is a label made of its layer, rank and port, so no two are alike. */
export function generatedInterface(layer: number, rank: number, port: number): Interface {
  return {
    addressType: 'EID',
    address: hex(0) + hex(layer) + hex(rank) + hex(port),
    position: 'DEVICE',
    // Mesh ports belong to no switch network; above the mesh each port is a plane.
    plane: layer === 0 ? '0' : String(port),
    ports: [`${layer}/${port}`],
  };
}

/** The ports of a host's mesh, where memory semantics hold. */
export const GENERATED_MESH_PORTS: MeshPorts = {
  protocol: 'UB_MEM',
  at: (rank, port) => generatedInterface(0, rank, port),
};
