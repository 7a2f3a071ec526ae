apiVersion: v2
name: taintmap
description: A read-only dashboard for taints and tolerations, shared by a team
type: application
version: 0.1.0
appVersion: 0.1.0
kubeVersion: '>=1.25.0-0'
