import { listed } from '../../base/text/phrases.ts';
import { shellCommand } from '../../base/text/shell.ts';
import type { Taint } from '../../model/taint.ts';
import { bareTaint, formatTaint, taintId } from '../../model/taints/identity.ts';
import { isAddedByPlatform } from '../../providers/pools/drift.ts';
import { poolTitle, type Pool } from '../../providers/pools/pool.ts';
import { changedList } from './changed-list.ts';
import { unavailable, type Generated, type OwnerRequest } from './request.ts';
import { AKS_LIST, GKE_LIST, wholeListCommand } from './whole-list.ts';

/** Stand in for what neither the nodes nor the context's name reveal. */
const PLACEHOLDERS = ['CLUSTER_NAME', 'RESOURCE_GROUP', 'LOCATION'];

const AT_ONCE = "The cloud also changes the pool's nodes of today.";
const READS_FIRST =
  "The command reads the pool's real list and changes only these taints in it, so it keeps any that cannot be seen from here. It needs jq.";

function labelOf({ nodes }: Pool, key: string): string | undefined {
  return nodes.find((node) => node.labels[key])?.labels[key];
}

function providerPart({ nodes }: Pool, pattern: RegExp): string | undefined {
  return nodes.map(({ providerID = '' }) => pattern.exec(providerID)?.[1]).find(Boolean);
}

function generated(
  pool: Pool,
  taints: readonly Taint[],
  command: string,
  check?: readonly string[],
): Extract<Generated, { type: 'command' }> {
  const unknown = PLACEHOLDERS.filter((name) => command.includes(`=${name}`));
  return {
    type: 'command',
    target: poolTitle(pool),
    command,
    ...(check && { check: shellCommand(check) }),
    taints: taints.map(bareTaint),
    warnings: [],
    notes: [
      ...(unknown.length > 0 ? [`Fill in ${listed(unknown)}.`] : []),
      ...(check ? [READS_FIRST] : []),
      AT_ONCE,
    ],
  };
}

function eksTaint({ key, value, effect }: Taint): Taint {
  return {
    key,
    ...(value && { value }),
    effect: effect.replaceAll(/(?<=[a-z])(?=[A-Z])/g, '_').toUpperCase(),
  };
}

/** EKS takes additions and removals, so the pool's other taints are kept without being named. */
export function eksChange({ pool, changes, destination }: OwnerRequest): Generated {
  const context = destination?.context ?? '';
  const [, arnRegion, arnName] = /^arn:aws[\w-]*:eks:([\w-]+):\d+:cluster\/(.+)$/.exec(context) ?? [];
  const cluster = arnName ?? labelOf(pool, 'alpha.eksctl.io/cluster-name') ?? 'CLUSTER_NAME';
  const region = arnRegion ?? labelOf(pool, 'topology.kubernetes.io/region');
  const before = [...pool.taints, ...pool.startupTaints];
  const kept = new Set(changedList(before, changes).map(taintId));
  const removed = before.filter((taint) => !kept.has(taintId(taint)));
  const added = changedList([], changes);
  if (added.length + removed.length === 0) return notInPool(pool);
  const payload = {
    ...(added.length > 0 && { addOrUpdateTaints: added.map(eksTaint) }),
    ...(removed.length > 0 && { removeTaints: removed.map(eksTaint) }),
  };
  const where = [
    `--cluster-name=${cluster}`,
    `--nodegroup-name=${pool.name}`,
    ...(region ? [`--region=${region}`] : []),
  ];
  const words = ['aws', 'eks', 'update-nodegroup-config', ...where, '--taints', JSON.stringify(payload)];
  return generated(pool, changedList(pool.taints, changes), shellCommand(words));
}

function notInPool(pool: Pool): Generated {
  return unavailable(
    `Judging by its nodes, ${poolTitle(pool)} does not have that taint, so there is nothing to change.`,
  );
}

/** An addition always gets its command: a taint that was put on every node by hand looks like the pool's own. */
function changesNothing(
  before: readonly Taint[],
  after: readonly Taint[],
  { changes }: OwnerRequest,
): boolean {
  return before.length === after.length && !changes.some(({ type }) => type === 'add');
}

export function gkeChange(request: OwnerRequest): Generated {
  const { pool, changes, destination } = request;
  const [, named, location, cluster] = /^gke_([^_]+)_([^_]+)_([^_]+)$/.exec(destination?.context ?? '') ?? [];
  const project = named ?? providerPart(pool, /^gce:\/\/([^/]+)\//);
  // A name from a file may look like a flag.
  if (pool.name.startsWith('-')) return unavailable(`${pool.name} is not a name that GKE gives a pool.`);
  const before = [...pool.taints, ...pool.startupTaints].filter((taint) => !isAddedByPlatform(taint, pool));
  const taints = changedList(before, changes);
  if (changesNothing(before, taints, request)) return notInPool(pool);
  const twice = taints.find((taint, index) => taints.findIndex(({ key }) => key === taint.key) !== index);
  if (twice) {
    return unavailable(
      `gcloud keeps one taint for each key, so it would lose one beside ${formatTaint(twice)}. Use the Google Cloud console.`,
    );
  }
  const where = [
    pool.name,
    `--cluster=${cluster ?? 'CLUSTER_NAME'}`,
    `--location=${location ?? 'LOCATION'}`,
    ...(project ? [`--project=${project}`] : []),
  ];
  const tool = ['gcloud', 'container', 'node-pools'];
  const check = [...tool, 'describe', ...where, '--format=yaml(config.taints)'];
  const command = wholeListCommand(GKE_LIST, changes, {
    read: [...tool, 'describe', ...where, '--format=json'],
    update: [...tool, 'update', ...where],
  });
  return generated(pool, taints, command, check);
}

export function aksChange(request: OwnerRequest): Generated {
  const { pool, changes } = request;
  // The nodes' own resource group is MC_group_cluster_location, which can be split only when no part has an underscore.
  const [, group, cluster] =
    /^MC_([^_]+)_([^_]+)_[^_]+$/.exec(labelOf(pool, 'kubernetes.azure.com/cluster') ?? '') ?? [];
  const taints = changedList(pool.taints, changes);
  if (changesNothing(pool.taints, taints, request)) return notInPool(pool);
  const refused = changedList([], changes).find(
    ({ key, effect }) => key !== 'CriticalAddonsOnly' && effect !== 'PreferNoSchedule',
  );
  if (refused && labelOf(pool, 'kubernetes.azure.com/mode')?.toLowerCase() === 'system') {
    return unavailable(
      `${pool.name} is a system pool, on which AKS refuses ${formatTaint(refused)}: it takes only CriticalAddonsOnly and PreferNoSchedule taints. Use a user pool.`,
    );
  }
  const valueless = taints.find(({ value }) => !value);
  if (valueless) {
    return unavailable(
      `az refuses a list in which a taint has no value, as ${formatTaint(valueless)} has none. Give it one.`,
    );
  }
  const subscription = providerPart(pool, /^azure:\/\/\/subscriptions\/([^/]+)\//);
  const where = [
    `--resource-group=${group ?? 'RESOURCE_GROUP'}`,
    `--cluster-name=${cluster ?? 'CLUSTER_NAME'}`,
    `--name=${pool.name}`,
    ...(subscription ? [`--subscription=${subscription}`] : []),
  ];
  const tool = ['az', 'aks', 'nodepool'];
  const check = [...tool, 'show', ...where, '--query=nodeTaints'];
  const command = wholeListCommand(AKS_LIST, changes, {
    read: [...tool, 'show', ...where, '--output=json'],
    update: [...tool, 'update', ...where],
  });
  return generated(pool, taints, command, check);
}
