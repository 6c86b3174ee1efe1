import { library } from '../../tools/build-config/src/library.js';

export default library({
  entry: {
    index: 'src/index.ts',
    custom: 'src/custom/api.ts',
    framework: 'src/framework/index.ts',
    plan: 'src/plan.ts',
    // Node loads these two by their paths, into ranks that run TypeScript.
    'typescript-register': 'src/launch/typescript/register.ts',
    'typescript-hooks': 'src/launch/typescript/hooks.ts',
    // ssh starts this one, on each host of a job.
    'launch-agent': 'src/launch/remote/agent.ts',
  },
});
