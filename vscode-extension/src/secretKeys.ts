/**
 * How the key of a workspace's secret starts; its name follows. The storage is shared by all workspaces,
 * and one must not get another's secret by naming it. A URI has no space in it.
 */
export function keyPrefix(workspace = "none"): string {
  return `v1 ${workspace} `;
}
