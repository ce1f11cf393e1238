#!/usr/bin/env bash
# Copies crds/ into the chart, and renders the plain manifests from the chart. Needs helm.
set -euo pipefail
cd "$(dirname "$0")"
chart=helm/cassandra-operator

rm -rf "$chart/files/crds"
cp -r ../crds "$chart/files/crds"
helm template cassandra-operator "$chart" --set crds.install=false --namespace cassandra >manifests/namespaced.yaml
helm template cassandra-operator "$chart" --set crds.install=false --namespace cassandra-operator \
  --set clusterWide=true >manifests/cluster-wide.yaml
