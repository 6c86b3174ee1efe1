import type { ParameterValues } from '@hccl/ops/custom';
import { InvalidArgumentError, Option } from 'commander';

/** `--set name=value`, which may be repeated. It gives a trial's `parameters`. */
export function setOption(): Option {
  return new Option(
    '--set <name=value>',
    "a custom operator's parameter, as in width=8 or counts=[1,2]",
  ).argParser(addParameter);
}

function addParameter(text: string, earlier: ParameterValues | undefined): ParameterValues {
  const [, name, value] = /^([A-Za-z]\w*)=(.*)$/s.exec(text) ?? [];
  if (name === undefined) throw new InvalidArgumentError('Expected name=value, as in width=8.');
  try {
    return { ...earlier, [name]: JSON.parse(value) as ParameterValues[string] };
  } catch {
    return { ...earlier, [name]: value };
  }
}

/** Refuses a parameter that none of the operators has. */
export function checkParameterNames(
  given: Partial<ParameterValues> = {},
  operators: readonly { planner?: { definition: { parameters?: ParameterValues } } }[],
): void {
  const known = operators.flatMap(({ planner }) =>
    Object.keys(planner?.definition.parameters ?? {}),
  );
  const stray = Object.keys(given).find((name) => !known.includes(name));
  if (stray === undefined) return;
  const names = known.length > 0 ? `expected one of ${known.join(', ')}` : 'the operator has none';
  throw new Error(`--set names the parameter "${stray}"; ${names}.`);
}
