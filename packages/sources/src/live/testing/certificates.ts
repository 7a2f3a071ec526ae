import { createHash, generateKeyPairSync, sign } from 'node:crypto';

// Node can read a certificate but not make one, so the few parts that are needed are written in DER here.
function der(tag, ...parts) {
  const body = Buffer.concat(parts.map((part) => Buffer.from(part)));
  const { length } = body;
  const size =
    length < 0x80 ? [length] : length < 0x100 ? [0x81, length] : [0x82, length >> 8, length & 0xff];
  return Buffer.concat([Buffer.from([tag, ...size]), body]);
}

const sequence = (...parts) => der(0x30, ...parts);
const oid = (hex) => der(0x06, Buffer.from(hex, 'hex'));
const commonName = (name) => sequence(der(0x31, sequence(oid('550403'), der(0x0c, name))));
const utcTime = (ms) => der(0x17, new Date(ms).toISOString().replace(/^\d\d|[-:T]|\.\d+/g, ''));

const ECDSA_SHA256 = sequence(oid('2a8648ce3d040302'));
const IS_AUTHORITY = sequence(oid('551d13'), der(0x04, sequence(der(0x01, [0xff]))));
const DAY = 86_400_000;

/** A certificate and its key, in PEM. With no issuer it is an authority's own. */
export function makeCertificate(name, { issuer, isExpired = false } = {}) {
  const { publicKey, privateKey } = generateKeyPairSync('ec', { namedCurve: 'P-256' });
  const key = privateKey.export({ type: 'pkcs8', format: 'pem' });
  const content = sequence(
    der(0xa0, der(0x02, [2])),
    der(0x02, [1], createHash('sha256').update(key).digest().subarray(0, 8)),
    ECDSA_SHA256,
    commonName(issuer?.name ?? name),
    sequence(utcTime(Date.now() - 2 * DAY), utcTime(Date.now() + (isExpired ? -DAY : DAY))),
    commonName(name),
    publicKey.export({ type: 'spki', format: 'der' }),
    issuer ? [] : der(0xa3, sequence(IS_AUTHORITY)),
  );
  const signature = der(0x03, [0], sign('sha256', content, issuer?.key ?? key));
  const lines = sequence(content, ECDSA_SHA256, signature)
    .toString('base64')
    .match(/.{1,64}/g);
  return {
    name,
    key,
    cert: ['-----BEGIN CERTIFICATE-----', ...lines, '-----END CERTIFICATE-----\n'].join('\n'),
  };
}
