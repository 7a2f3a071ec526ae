import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';

const USUAL_VERSION = '1.34.3';

const PROGRAMS = ['etcd', 'kube-apiserver', 'kube-scheduler', 'kube-controller-manager', 'kubectl'];
const INSTALLERS = ['micromamba', 'mamba', 'conda'];
const HOW_TO_GET =
  'Put micromamba, mamba or conda on PATH and run `npm test`, or set TAINTMAP_CONTROL_PLANE to a folder that ' +
  `holds ${PROGRAMS.join(', ')} (Kubernetes ${USUAL_VERSION}, unless another was asked for).`;

let version = USUAL_VERSION;

/** Where the binaries are expected, whether or not they are there. */
export function binaryFolder(): string {
  const name = version === USUAL_VERSION ? 'control-plane' : `control-plane-${version}`;
  return process.env.TAINTMAP_CONTROL_PLANE || join(homedir(), '.cache', 'taintmap', name, 'bin');
}

function missingPrograms(): string[] {
  return PROGRAMS.filter((program) => !existsSync(join(binaryFolder(), program)));
}

/** The folder of the control plane's binaries, when all of them are in it. */
export function findBinaries(): string | undefined {
  return missingPrograms().length === 0 ? binaryFolder() : undefined;
}

export function requireBinaries(): string {
  const missing = missingPrograms();
  if (missing.length > 0) throw new Error(`${binaryFolder()} lacks ${missing.join(', ')}. ${HOW_TO_GET}`);
  return binaryFolder();
}

/** The folder of the binaries, installed first if need be. The error says how to get them another way. */
export function installBinaries(): string {
  // A folder that the user named is theirs to fill.
  if (findBinaries() || process.env.TAINTMAP_CONTROL_PLANE) return requireBinaries();
  const installer = INSTALLERS.find((name) => spawnSync(name, ['--version']).status === 0);
  if (!installer) throw new Error(`The control plane's binaries are not installed. ${HOW_TO_GET}`);
  const prefix = dirname(binaryFolder());
  mkdirSync(dirname(prefix), { recursive: true });
  const verb = existsSync(join(prefix, 'conda-meta')) ? 'install' : 'create';
  const channel = ['--override-channels', '--channel', 'conda-forge'];
  const packages = [
    `kubernetes-server=${version}`,
    `kubernetes-client=${version}`,
    'etcd',
    'kubernetes-helm',
  ];
  const { status } = spawnSync(
    installer,
    [verb, '--yes', '--quiet', '--prefix', prefix, ...channel, ...packages],
    {
      stdio: ['ignore', 'inherit', 'inherit'],
    },
  );
  if (status !== 0) throw new Error(`${installer} could not install the control plane. ${HOW_TO_GET}`);
  return requireBinaries();
}

/** Makes every later cluster of this process one of that release, which is installed first if need be. */
export function useRelease(wanted: string): void {
  version = wanted;
  const folder = installBinaries();
  const found = spawnSync(join(folder, 'kube-apiserver'), ['--version'], { encoding: 'utf8' }).stdout.trim();
  if (!found.startsWith(`Kubernetes v${wanted}`))
    throw new Error(
      `${folder} holds ${found}, not ${wanted}. Unset TAINTMAP_CONTROL_PLANE, or point it elsewhere.`,
    );
}

/** The 33 of 1.33.4, so that a test can leave out what its release lacks. */
export function minorRelease(): number {
  return Number(version.split('.')[1]);
}
