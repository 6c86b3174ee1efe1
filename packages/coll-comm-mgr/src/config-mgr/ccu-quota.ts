import type { Grammar } from '@hcomm/base-comm/internal';
import { CCU_RESOURCES, type CcuQuota } from '@hcomm/plugin-api';

const ENTRY = new RegExp(`^\\s*(${CCU_RESOURCES.join('|')})\\s*=\\s*(\\d{1,9})\\s*$`);

export const ccuQuota: Grammar<Partial<CcuQuota>> = {
  expected: `a list such as missions=4,registers=512, of any of ${CCU_RESOURCES.join(', ')}`,
  parse(text) {
    const quota: Record<string, number> = {};
    for (const entry of text.toLowerCase().split(',')) {
      const [, name, count] = ENTRY.exec(entry) ?? [];
      if (name === undefined || name in quota) return undefined;
      quota[name] = Number(count);
    }
    return quota;
  },
};
