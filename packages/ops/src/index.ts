export {
  launch,
  type LaunchEntry,
  type LaunchError,
  type LaunchOptions,
  type OutputLine,
  type RankExit,
} from './launch/launch.js';
