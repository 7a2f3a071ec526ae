import { podSpecPath } from '../../../cluster/projection/project-controller.ts';
import type { Node } from '../../../model/records.ts';
import { taint as taintShape } from '../../../model/shapes/node.ts';
import { isObject, list } from '../../../model/shapes/shape.ts';
import { formatTaint } from '../../../model/taints/identity.ts';
import { validateTaints } from '../../../model/taints/validation.ts';
import { readTolerations } from '../defects/index.ts';
import type { Hit, Rule, Wording } from '../rule.ts';
import { addition, asYaml, culprits } from '../wording.ts';
import { checkedWorkloads, type Checked } from '../workloads.ts';

const PREFIX = 'scheduler.alpha.kubernetes.io/';
const POD_FIELDS = { tolerations: 'tolerations', name: 'schedulerName', affinity: 'affinity' };

type Remedy = Pick<Wording, 'fix' | 'changes'>;

interface LegacyHit extends Hit {
  readonly annotation: string;
  readonly remedy: Remedy;
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function unreadable(field: string): Remedy {
  return { fix: `Its value is not valid for ${field}. Write that field by hand, and remove the annotation.` };
}

function taintsRemedy(node: Node, text: string): Remedy {
  const written = parse(text);
  if (!Array.isArray(written) || validateTaints(written).length > 0) return unreadable('spec.taints');
  const held = new Set(node.taints.map(formatTaint));
  const missing = (list(taintShape).read(written) ?? []).filter((taint) => !held.has(formatTaint(taint)));
  if (missing.length === 0)
    return { fix: 'It names no taint that spec.taints lacks. Remove the annotation.' };
  return {
    fix: `If the taints are still wanted, add ${missing.map(formatTaint).join(', ')} to spec.taints. Then remove the annotation.`,
    changes: missing.flatMap(addition),
  };
}

function equivalent(name: string, text: string): string | undefined {
  if (name === 'name') return JSON.stringify(text);
  const written = parse(text);
  if (name === 'affinity') return isObject(written) ? JSON.stringify(written) : undefined;
  return Array.isArray(written) ? `[${readTolerations(written).map(asYaml).join(', ')}]` : undefined;
}

function podRemedy({ kind }: Checked, name: string, field: string, text: string): Remedy {
  const path = [...podSpecPath({ kind }), field].join('.');
  const value = equivalent(name, text);
  return value ? { fix: `Write it as ${path}: ${value}, and remove the annotation.` } : unreadable(path);
}

export const legacyAnnotation: Rule<Node | Checked, LegacyHit> = {
  id: 'legacy-annotation',
  severity: 'warning',
  summary: 'Taints, tolerations, a scheduler name or affinity in the annotations used before Kubernetes 1.6',
  *subjects(view) {
    yield* view.nodes;
    yield* checkedWorkloads(view);
  },
  check(subject) {
    const fields = 'workload' in subject ? Object.entries(POD_FIELDS) : [['taints', 'taints'] as const];
    return fields.flatMap(([name, field]) => {
      const annotation = PREFIX + name;
      const text = subject.annotations[annotation];
      if (text === undefined) return [];
      const remedy =
        'workload' in subject ? podRemedy(subject, name, field, text) : taintsRemedy(subject, text);
      return { cause: `${annotation} ${remedy.fix}`, objects: [subject], annotation, remedy };
    });
  },
  describe(hits) {
    const [{ annotation, remedy }] = hits;
    const who = culprits(hits, annotation.endsWith('/taints') ? 'node' : 'workload');
    return {
      ...remedy,
      message: `${who.text} ${who.verb('has', 'have')} the annotation ${annotation}, which has had no effect since Kubernetes 1.6.`,
    };
  },
};
