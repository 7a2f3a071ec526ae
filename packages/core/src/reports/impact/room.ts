import { counted } from '../../base/text/phrases.ts';
import { badge, code, section } from '../document/build.ts';
import type { Block, Text } from '../document/document.ts';
import type { Flow, PoolRoom, Room } from '../schemas/room.ts';

const RESOURCES: Readonly<Record<string, string>> = { cpu: 'CPU', pods: 'pod slots' };

export function poolLabel({ pool }: PoolRoom): string {
  return pool ?? 'No pool';
}

export function groupLabel({ change, nodes, bars }: PoolRoom['groups'][number]): string {
  const subject = nodes === 1 ? bars[0]?.node : counted(nodes, 'node');
  if (change !== 'pods') return `${subject} ${change === 'none' ? 'unchanged' : change}`;
  const ways = [
    bars.some(({ podsIn }) => podsIn > 0) && 'taking',
    bars.some(({ podsOut }) => podsOut > 0) && 'losing',
  ];
  return `${subject} ${ways.filter(Boolean).join(' and ')} pods`;
}

export function fullness({ resource, before, after }: PoolRoom): string {
  const later =
    after === undefined ? 'no node stays in use' : `${after}% afterwards, on the nodes that stay in use`;
  return `${before}% of ${RESOURCES[resource] ?? resource} requested now; ${later}`;
}

function placeText({ name, nodes }: NonNullable<Flow['to']>): Text {
  if (nodes === 1) return code(name);
  return name ? [`${counted(nodes, 'node')} of `, code(name)] : counted(nodes, 'node');
}

export function flowEnds({ from, to }: Flow): [from: Text, to: Text] {
  return [
    from ? placeText(from) : 'Pending',
    to ? placeText(to) : badge('no node', { tone: 'danger', icon: 'ban' }),
  ];
}

export function roomSections(room: Room | undefined): Block[] {
  if (!room) return [];
  const { pools, flows } = room;
  const [roomTitle, flowTitle] = ['Room before and after', 'Where the pods go'];
  const poolRows = pools.items.map((pool): [Text, Text] => [code(poolLabel(pool)), fullness(pool)]);
  const poolText: Block = {
    type: 'pairs',
    label: roomTitle,
    noun: 'pool',
    total: pools.total,
    items: poolRows,
  };
  const flowText: Block = {
    type: 'table',
    label: flowTitle,
    noun: 'move',
    columns: ['From', 'To', 'Pods'].map((header) => ({ header })),
    total: flows.total,
    items: flows.items.map((flow) => [...flowEnds(flow), counted(flow.pods, 'pod')]),
  };
  return [
    ...section(roomTitle, [{ type: 'picture', picture: { of: 'room', pools }, blocks: [poolText] }]),
    ...section(flowTitle, [{ type: 'picture', picture: { of: 'flows', flows }, blocks: [flowText] }]),
  ];
}
