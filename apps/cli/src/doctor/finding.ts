export interface Finding {
  readonly check: string;
  /** With a warning jobs still run, though perhaps slowly or not as was meant. */
  readonly status: 'ok' | 'warning' | 'error';
  readonly detail: string;
}

/** A check that throws has found an error. */
export async function attempt(
  check: string,
  examine: () => Omit<Finding, 'check'> | Promise<Omit<Finding, 'check'>>,
): Promise<Finding> {
  try {
    return { check, ...(await examine()) };
  } catch (error) {
    return { check, status: 'error', detail: (error as Error).message };
  }
}

export const ok = (detail: string): Omit<Finding, 'check'> => ({ status: 'ok', detail });
export const warning = (detail: string): Omit<Finding, 'check'> => ({ status: 'warning', detail });
