import { setTimeout } from "node:timers/promises";

/** How long a condition may take before its test fails, in milliseconds. */
export const patience = Number(process.env.PATIENCE ?? 45_000);

/** Tries until `attempt` no longer throws, and gives what it gave. For what no locator can wait for. */
export async function eventually(attempt) {
  const deadline = Date.now() + patience;
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await setTimeout(50);
    }
  }
}
