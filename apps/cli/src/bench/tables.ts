import { bare } from '../choose.js';
import { isModulePath, loadModule } from '../operators/load-module.js';
import { findOperator, operatorsOf } from '../operators/plannable.js';
import { checkParameterNames } from '../operators/set-option.js';
import { type BenchFlags, type Settings, settingsOf } from './settings.js';

/** What to measure: a built-in operator, or each operator and added algorithm of a module. */
export async function tablesOf(argument: string, flags: BenchFlags): Promise<Settings[]> {
  if (!isModulePath(argument)) {
    const stray = flags.operator !== undefined ? '--operator' : flags.set && '--set';
    if (stray) throw new Error(`${stray} is for a module, as in "hccl bench ./my-op.js".`);
    return [settingsOf(argument, flags)];
  }

  const module = await loadModule(argument);
  const operators =
    flags.operator === undefined ? operatorsOf(module) : [findOperator(flags.operator, module)];
  checkParameterNames(flags.set, operators);
  const tables = operators.flatMap(({ name, planner }) => {
    const custom = module.operators.find((each) => each.planner === planner);
    if (custom) {
      const own = Object.entries(flags.set ?? {}).filter(
        ([parameter]) => parameter in (custom.planner.definition.parameters ?? {}),
      );
      return settingsOf(custom, { ...flags, set: Object.fromEntries(own) });
    }
    const added = module.algorithms.filter(({ operator }) => operator === name);
    const own = added.filter((each) => bare(flags.algo ?? each.name) === bare(each.name));
    if (own.length === 0) return settingsOf(name, flags);
    return own.map((each) => ({
      ...settingsOf(name, { ...flags, algo: each.name }),
      compares: true,
    }));
  });
  if (tables.length === 1 || !flags.json) return tables;
  const names = tables.map(({ name, algo }) => (algo ? `${name} with ${algo}` : name));
  throw new Error(
    `A report holds one table, and the module has ${names.join(', ')}. Choose with --operator or --algo.`,
  );
}
