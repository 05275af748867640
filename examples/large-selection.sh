#!/bin/sh
# Prints a namespace with COUNT ConfigMaps of KIB each, and its placement, to try the limits of a selection:
#
#   examples/large-selection.sh COUNT KIB | kubectl apply --server-side -f -
set -eu
count=${1:?give the number of ConfigMaps}
value=$(head -c "$((${2:?give their size in KiB} * 768))" /dev/zero | base64 | tr -d '\n')

printf 'apiVersion: v1\nkind: Namespace\nmetadata: {name: large}\n'
for i in $(seq "$count"); do
	printf -- '---\n{apiVersion: v1, kind: ConfigMap, metadata: {name: part-%d, namespace: large}, data: {v: %s}}\n' "$i" "$value"
done
cat <<'YAML'
---
apiVersion: placement.kubernetes-fleet.io/v1
kind: ClusterResourcePlacement
metadata:
  name: large
spec:
  resourceSelectors:
    - {group: "", version: v1, kind: Namespace, name: large}
  policy:
    placementType: PickN
    numberOfClusters: 1
YAML
