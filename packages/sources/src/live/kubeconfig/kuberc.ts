import { accessSync, constants, existsSync, readFileSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, delimiter, isAbsolute, join, normalize, resolve } from 'node:path';
import { isObject, UserError } from '@taintmap/core';
import { loadAll } from 'js-yaml';

function badKuberc(path: string, cause: string): UserError {
  return new UserError(
    'bad-kubeconfig',
    `The kuberc ${path} ${cause}, so it is not known which credential plugins may run.`,
    'Mend the file, or set KUBERC to another.',
  );
}

function kubercPath(env: NodeJS.ProcessEnv): string | undefined {
  if (env.KUBERC === 'off' || env.KUBECTL_KUBERC?.toLowerCase() === 'false') return undefined;
  const usual = join(env.HOME || homedir(), '.kube', 'kuberc');
  return env.KUBERC || (existsSync(usual) ? usual : undefined);
}

function readPreference(path: string): Readonly<Record<string, unknown>> {
  let documents: unknown[];
  try {
    documents = loadAll(readFileSync(path, 'utf8'), { json: true });
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw badKuberc(path, code ? `cannot be read (${code})` : 'is not valid YAML');
  }
  const written = documents.filter((document) => isObject(document));
  const preference = written.find(
    ({ kind, apiVersion }) =>
      kind === 'Preference' && /^kubectl\.config\.k8s\.io\/v1(alpha|beta)1$/.test(String(apiVersion)),
  );
  if (!preference && written.length > 0) throw badKuberc(path, 'has no Preference of a known version');
  return preference ?? {};
}

/** Undefined where every plugin may run. What kubectl calls misconfigured is refused. */
function readAllowlist(path: string): readonly string[] | undefined {
  const { credentialPluginPolicy, credentialPluginAllowlist: entries } = readPreference(path);
  const policy = credentialPluginPolicy || 'AllowAll';
  if (policy === 'AllowAll' || policy === 'DenyAll') {
    if (entries) throw badKuberc(path, `has a credentialPluginAllowlist, but the policy ${policy}`);
    return policy === 'DenyAll' ? [] : undefined;
  }
  if (policy !== 'Allowlist') throw badKuberc(path, 'has an unknown credentialPluginPolicy');
  if (!Array.isArray(entries) || entries.length === 0)
    throw badKuberc(path, 'has the policy Allowlist, but no credentialPluginAllowlist');
  return entries.map((entry: unknown, index) => {
    // Kubernetes 1.35 calls the field `name`.
    const { name, command = name } = isObject(entry) ? entry : {};
    if (typeof command === 'string' && command === normalize(command) && command === (name || command))
      return command;
    throw badKuberc(path, `has no single, clean command in entry ${index + 1} of its allowlist`);
  });
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

function findProgram(command: string, { PATH = '', PATHEXT }: NodeJS.ProcessEnv): string | undefined {
  const folders = PATH.split(delimiter).filter((folder) => isAbsolute(folder));
  const paths =
    basename(command) === command ? folders.map((each) => join(each, command)) : [resolve(command)];
  const endings = ['', ...(PATHEXT?.split(delimiter) ?? [])];
  return paths.flatMap((path) => endings.map((ending) => path + ending)).find(isProgram);
}

/**
 * The program to run for a credential plugin, if kuberc's policy allows it. Under an allowlist that is the very
 * file that was checked, since a plugin's own `env` could change PATH. Undefined when it is not installed.
 */
export function allowedProgram(context: string, command: string, env: NodeJS.ProcessEnv): string | undefined {
  const path = kubercPath(env);
  const allowlist = path && readAllowlist(path);
  if (!allowlist) return command;
  const program = findProgram(command, env);
  if (allowlist.some((entry) => entry === command || (program && findProgram(entry, env) === program)))
    return program;
  throw new UserError(
    'credentials',
    `The kuberc ${path} does not allow the credential plugin ${command} of context "${context}".`,
    'If you trust it, list it in credentialPluginAllowlist there, with credentialPluginPolicy: Allowlist.',
  );
}
