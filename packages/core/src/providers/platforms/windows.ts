import type { Node, Pod } from '../../model/records.ts';

const OS_LABEL = 'kubernetes.io/os';
const NAMES_SYSTEM = /^(beta\.)?kubernetes\.io\/os$|^node\.kubernetes\.io\/windows-build$/;

export const SELECT_LINUX = `Select ${OS_LABEL}: linux in the template's nodeSelector. The scheduler looks at neither a pod's images nor its spec.os.`;

export function isWindows({ labels }: Node): boolean {
  return labels[OS_LABEL] === 'windows';
}

/** Whether anything in the pod shows that its author has thought of Windows nodes, for or against. */
export function choosesSystem({ spec }: Pod): boolean {
  const { nodeSelector = {}, os } = spec.fields;
  const required = (spec.nodeTerms ?? []).flatMap(({ matchExpressions = [] }) => matchExpressions);
  return (
    os?.name === 'windows' ||
    [...Object.keys(nodeSelector), ...required.map(({ key }) => key)].some((key) => NAMES_SYSTEM.test(key)) ||
    spec.tolerations.some(({ value }) => value?.toLowerCase() === 'windows')
  );
}
