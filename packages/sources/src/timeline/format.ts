import { ACTORS, type Checkpoint, type Period, type TimelineRecord } from '@taintmap/core/timeline';
import * as z from 'zod';

/** docs/timeline.md describes the files. */
const TIMELINE_VERSION = 1;

const text = z.string();
const maybe = text.optional();
const time = z.number().min(0).max(8e15);
const period = z.object({ from: time, to: time });
const ref = z.object({ kind: text, namespace: text, name: text });
const timed = { time, actor: z.enum(ACTORS) };
const version = z.number().optional();
const isInferred = z.boolean().optional();

export const record: z.ZodType<TimelineRecord> = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('write'),
    ...timed,
    node: text,
    uid: text,
    pool: maybe,
    version,
    manager: maybe,
    before: text,
    after: text,
    event: z.enum(['joined', 'left']).optional(),
    within: period.optional(),
    isInferred,
  }),
  z.object({
    type: z.literal('deletion'),
    ...timed,
    cause: z.enum(['taint', 'preemption']),
    namespace: text,
    name: text,
    uid: maybe,
    node: maybe,
    workload: ref.optional(),
    taint: maybe,
    by: ref.optional(),
    isInferred,
  }),
  z.object({ type: z.literal('recovery'), ...timed, workload: ref }),
  z.object({ type: z.literal('pending'), ...timed, pods: z.number() }),
]);

const arrivals = z.record(text, z.object({ time, manager: maybe, isByHand: z.boolean() })).optional();

export const checkpoint: z.ZodType<Checkpoint> = z.object({
  time,
  nodes: z.array(
    z.object({ name: text, uid: text, pool: maybe, version, state: text, first: text, arrivals }),
  ),
});

export const watched: z.ZodType<Period[]> = z.array(period);

export const HEADER = `${JSON.stringify({ taintmap: 'timeline', version: TIMELINE_VERSION })}\n`;

const header = z.object({ taintmap: z.literal('timeline'), version: z.number() });

function parse<T>(schema: z.ZodType<T>, line: string): T | undefined {
  try {
    return schema.safeParse(JSON.parse(line)).data;
  } catch {
    return undefined;
  }
}

/** Every file is a header and then JSON lines. Gives what is wrong with it, if anything is. */
export function readLines<T>(
  content: string,
  schema: z.ZodType<T>,
  take: (item: T) => void,
): string | undefined {
  // A last line with no newline was cut off by a crash, or is being written now.
  const [first, ...lines] = content.split('\n').slice(0, -1);
  if (first === undefined) return undefined;
  const found = parse(header, first)?.version;
  if (found === undefined) return 'it is damaged';
  if (found !== TIMELINE_VERSION) return `it is in format version ${found}, which needs a newer taintmap`;
  let damaged = 0;
  for (const line of lines) {
    const item = parse(schema, line);
    if (item === undefined) damaged++;
    else take(item);
  }
  return damaged > 0 ? `${damaged} of its lines are damaged` : undefined;
}
