import type { Engine, HcclError, Launcher } from '@hcomm/plugin-api';
import type { Directory } from '../common/world.js';
import type { CallHost } from '../communicator/call.js';
import type { Membership } from '../communicator/membership.js';
import type { Resources } from '../resource-mgr/resources.js';

/** What messages need from their communicator. */
export interface MessageHost extends CallHost {
  readonly membership: Membership;
  readonly directory: Directory;
  readonly launcher: Launcher;
  readonly resources: Resources;
  readonly engine: Engine | undefined;
  /** Why calls fail, if they do. */
  readonly error: HcclError | undefined;
}
