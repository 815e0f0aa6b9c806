import { spawn } from "node:child_process";
import { once } from "node:events";
import { environment } from "./workspace.mjs";

/** Starts an X server for headed browsers. Other systems than Linux have their own screen. */
export async function startDisplay() {
  if (process.platform !== "linux") return { stop() {} };
  const flags = ["-displayfd", "1", "-screen", "0", "1400x900x24", "-nolisten", "tcp", "-noreset"];
  const server = spawn("Xvfb", flags, { env: environment, stdio: ["ignore", "pipe", "ignore"] });
  const exited = once(server, "exit");
  const [number] = await Promise.race([once(server.stdout, "data"), exited.then(() => Promise.reject(new Error("Xvfb ended at once")))]);
  return {
    name: `:${String(number).trim()}`,
    async stop() {
      server.kill();
      await exited;
    },
  };
}
