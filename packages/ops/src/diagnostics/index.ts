export type { CallMessage } from './call-channel.js';
