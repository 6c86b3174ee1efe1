import { type Command, InvalidArgumentError, Option } from 'commander';
import { wholeNumber } from '../option-values.js';

/** How `verify` and `simulate` are told of a cluster, besides by its file. */
export interface ClusterFlags {
  readonly topo?: string;
  readonly ranks?: number;
  readonly hosts?: number;
  /** One list for each pod. A lone number stands for every host. */
  readonly ranksPerHost?: readonly (readonly number[])[];
  readonly hostsPerPod?: number;
  readonly planes?: number;
}

export function withClusterFlags(command: Command): Command {
  const count = wholeNumber(1);
  return command
    .optionsGroup('Cluster:')
    .option('--topo <file>', 'the topology file of a version 2.0 rank table')
    .addOption(
      new Option('-n, --ranks <count>', 'imagine one host with this many ranks')
        .argParser(count)
        .conflicts(['hosts', 'ranksPerHost']),
    )
    .option('--hosts <count>', 'imagine this many hosts (default: 1)', count)
    .option(
      '--ranks-per-host <counts>',
      'ranks on each (default: 1); or list the hosts, as in 4,4,2, where a / starts a new pod',
      hostSizes,
    )
    .option('--hosts-per-pod <count>', 'make pods, with layer 2 between them', count)
    .option('--planes <count>', 'planes of each switched layer (default: 1)', count)
    .optionsGroup('Options:');
}

function hostSizes(text: string): number[][] {
  if (/^[1-9]\d*([,/][1-9]\d*)*$/.test(text)) {
    return text.split('/').map((pod) => pod.split(',').map(Number));
  }
  throw new InvalidArgumentError('Expected ranks per host, such as 8, 4,4,2 or 2,2/2,2.');
}
