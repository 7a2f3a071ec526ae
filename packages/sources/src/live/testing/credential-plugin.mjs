import { appendFileSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';

const [scriptFile, logFile] = process.argv.slice(2);
const readScript = () => JSON.parse(readFileSync(scriptFile, 'utf8'));
const { KUBERNETES_EXEC_INFO, PLUGIN_PROFILE } = process.env;
const info = JSON.parse(KUBERNETES_EXEC_INFO);

let script = readScript();
appendFileSync(logFile, `${JSON.stringify({ pid: process.pid, script, info, profile: PLUGIN_PROFILE })}\n`);
if (script.says) console.error(script.says);
for (; script.waits; script = readScript()) await sleep(100);

const { token, clientCertificateData, clientKeyData, lifeMs, exitCode = 0 } = script;
const expirationTimestamp = lifeMs && new Date(Date.now() + lifeMs).toISOString();
const status = { token, clientCertificateData, clientKeyData, expirationTimestamp };
console.log(JSON.stringify({ apiVersion: info.apiVersion, kind: 'ExecCredential', status }));
process.exitCode = exitCode;
