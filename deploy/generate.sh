#!/usr/bin/env bash
# Writes crds/ from the code, and from that the API reference, the chart's copy and the plain manifests. Needs helm.
set -euo pipefail
cd "$(dirname "$0")"
chart=helm/cassandra-operator

for group in cassandra.datastax.com control.k8ssandra.io medusa.k8ssandra.io; do
  ${OPERATOR:-cargo run --quiet --} crds --group "$group" >"../crds/$group.yaml"
done
cargo lab reference
rm -rf "$chart/files/crds"
cp -r ../crds "$chart/files/crds"
helm template cassandra-operator "$chart" --set crds.install=false --namespace cassandra >manifests/namespaced.yaml
helm template cassandra-operator "$chart" --set crds.install=false --namespace cassandra-operator \
  --set clusterWide=true >manifests/cluster-wide.yaml
