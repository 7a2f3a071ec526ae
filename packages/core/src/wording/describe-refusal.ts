import type { Refusal } from '../kubernetes/admission/plugin.ts';

/** The next step after each kind of refusal. */
export const REFUSAL_ADVICE: Readonly<Record<Refusal['by'], string>> = {
  'API server':
    'Change what the refusal names. It is the answer to a dry run, so the real pods would get it too.',
  LimitRanger: "Set requests and limits that the namespace's LimitRange allows, or have its owner change it.",
  PodNodeSelector: "Remove that key from the node selector, or have the namespace's annotation changed.",
  PodTolerationRestriction:
    "Have the namespace's annotation changed: its whitelist must allow every toleration of the pod.",
  Priority: 'Correct priorityClassName, or create the PriorityClass.',
  ResourceQuota: "Change the pods' requests and limits to suit the quota, or have the quota raised.",
  RuntimeClass: 'Correct runtimeClassName or the node selector, or create the RuntimeClass.',
  validation: 'Raise the limit, or lower the request.',
};
