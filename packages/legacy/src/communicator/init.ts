import { barrier } from '@hccl/ops';
import { createRootInfo } from '@hcomm/coll-comm-mgr';
import { readConfig } from '@hcomm/coll-comm-mgr/internal';
import type { CommunicatorConfig } from '@hcomm/plugin-api';
import { hashText, refuse } from '@hcomm/plugin-api/internal';
import { checkBox, distinct, expected, text, whole } from '../common/arguments.js';
import type { HcclResult } from '../common/constants.js';
import { laterResultOf } from '../common/results.js';
import type {
  Box,
  Count,
  Counts,
  HcclComm,
  HcclCommConfig,
  HcclRootInfo,
} from '../common/types.js';
import { commOf } from './comm.js';
import { optionsOf } from './config.js';
import { openAll, openComm, openDerived } from './open.js';

/** Opens a bootstrap server in this process. Give the result to every rank. */
export function HcclGetRootInfo(rootInfo: Box<HcclRootInfo>): Promise<HcclResult> {
  return laterResultOf('HcclGetRootInfo', async () => {
    checkBox('rootInfo', rootInfo);
    rootInfo.value = await createRootInfo();
  });
}

function join(
  call: string,
  place: () => CommunicatorConfig,
  config: HcclCommConfig,
  comm: Box<HcclComm>,
): Promise<HcclResult> {
  return laterResultOf(call, async () => {
    const options = { ...place(), ...optionsOf(config) };
    checkBox('comm', comm);
    comm.value = await openComm(options);
  });
}

function byRootInfo(nRanks: number, rootInfo: HcclRootInfo, rank: number): CommunicatorConfig {
  const size = whole('nRanks', nRanks, 1);
  return {
    size,
    rank: whole('rank', rank, 0, size - 1),
    rootInfo: text('rootInfo', secretless(rootInfo), 'the value of the box of HcclGetRootInfo'),
  };
}

/** A box that was passed in place of its value must not be shown: it holds the job's secret. */
const secretless = (given: unknown): unknown => (given && typeof given === 'object' ? {} : given);

function byTable(path: string, rank: number): CommunicatorConfig {
  if (path === '') expected('clusterInfo', path, "a rank table's path");
  return { rankTable: text('clusterInfo', path, "a rank table's path"), rank: whole('rank', rank) };
}

/** Joins the job of a bootstrap server, and resolves when all its ranks have. */
export function HcclCommInitRootInfo(
  nRanks: number,
  rootInfo: HcclRootInfo,
  rank: number,
  comm: Box<HcclComm>,
): Promise<HcclResult> {
  return join('HcclCommInitRootInfo', () => byRootInfo(nRanks, rootInfo, rank), {}, comm);
}

/** `HcclCommInitRootInfo`, with settings. */
export function HcclCommInitRootInfoConfig(
  nRanks: number,
  rootInfo: HcclRootInfo,
  rank: number,
  config: HcclCommConfig,
  comm: Box<HcclComm>,
): Promise<HcclResult> {
  return join('HcclCommInitRootInfoConfig', () => byRootInfo(nRanks, rootInfo, rank), config, comm);
}

/** Joins the job of the rank table at this path. It may be a `group_list` table. */
export function HcclCommInitClusterInfo(
  clusterInfo: string,
  rank: number,
  comm: Box<HcclComm>,
): Promise<HcclResult> {
  return join('HcclCommInitClusterInfo', () => byTable(clusterInfo, rank), {}, comm);
}

/** `HcclCommInitClusterInfo`, with settings. */
export function HcclCommInitClusterInfoConfig(
  clusterInfo: string,
  rank: number,
  config: HcclCommConfig,
  comm: Box<HcclComm>,
): Promise<HcclResult> {
  return join('HcclCommInitClusterInfoConfig', () => byTable(clusterInfo, rank), config, comm);
}

/** Makes `ndev` ranks on this thread. The numbers in `devices` must differ, and select nothing. */
export function HcclCommInitAll(
  ndev: number,
  devices: Counts,
  comms: Box<HcclComm[]>,
): Promise<HcclResult> {
  return laterResultOf('HcclCommInitAll', async () => {
    const { length } = distinct('devices', devices, whole('ndev', ndev, 1));
    checkBox('comms', comms);
    comms.value = await openAll(length);
  });
}

/**
 * Makes a communicator of the ranks in `rankIds`. Only they call it, each with its own position
 * there as `subCommRankId`.
 */
export function HcclCreateSubCommConfig(
  comm: HcclComm,
  rankNum: number,
  rankIds: Counts,
  subCommId: Count,
  subCommRankId: number,
  config: HcclCommConfig,
  subComm: Box<HcclComm>,
): Promise<HcclResult> {
  return laterResultOf('HcclCreateSubCommConfig', async () => {
    const parent = commOf(comm);
    const { rank, size } = parent.handle;
    const ranks = distinct('rankIds', rankIds, whole('rankNum', rankNum, 1, size), size - 1);
    const position = whole('subCommRankId', subCommRankId, 0, ranks.length - 1);
    if (ranks[position] !== rank) {
      refuse(`rankIds[subCommRankId] is ${ranks[position]}, but this is rank ${rank} of comm.`);
    }
    // An id may use all 64 bits.
    const id = typeof subCommId === 'bigint' ? subCommId : whole('subCommId', subCommId);
    const options = optionsOf(config);
    checkBox('subComm', subComm);

    // hcomm takes a key once, whereas an id may be used again, or by other ranks.
    const group = `sub${id}.${(hashText(ranks.join()) >>> 0).toString(16)}`;
    const earlier = parent.derivations.get(group) ?? 0;
    parent.derivations.set(group, earlier + 1);
    const child = await openDerived(parent, `${group}.${earlier}`, ranks, options);
    try {
      await barrier(child.communicator, { timeoutMs: readConfig(process.env).connectTimeoutMs });
    } catch (error) {
      await child.destroy().catch(() => undefined);
      throw error;
    }
    subComm.value = child;
  });
}

/** Waits for the communicator's queued work, and ends this rank's part. */
export function HcclCommDestroy(comm: HcclComm): Promise<HcclResult> {
  return laterResultOf('HcclCommDestroy', () => commOf(comm).destroy());
}
