#!/usr/bin/env bash
# Runs the tests that need more than Go. KUBEBUILDER_ASSETS names a folder with kube-apiserver, etcd
# and kubectl; without it, the oldest, the default and the newest tested server are installed under .cache.
set -euo pipefail
cd "$(dirname "$0")/.."

servers=()
if [ -n "${KUBEBUILDER_ASSETS:-}" ]; then
	servers=("$KUBEBUILDER_ASSETS")
else
	for version in 1.29.4 1.32.3 1.34.3; do
		prefix=$PWD/.cache/kubernetes-$version
		if [ ! -x "$prefix/bin/kube-apiserver" ]; then
			command -v micromamba >/dev/null || {
				echo "e2e: install micromamba, or set KUBEBUILDER_ASSETS to a folder with kube-apiserver, etcd and kubectl" >&2
				exit 2
			}
			micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge \
				"kubernetes-server=$version" kubernetes-client etcd
		fi
		servers+=("$prefix/bin")
	done
fi

for assets in "${servers[@]}"; do
	export KUBEBUILDER_ASSETS=$assets
	"$assets/kube-apiserver" --version
	go -C examples/operator test -tags e2e -count=1 -timeout 30m ./...
	go test -tags e2e -count=1 -timeout 30m ./gen/internal/testkit/apiserver
	go test -tags e2e -count=1 -timeout 0 -v ./gen/internal/testkit/soak -run TestReal \
		-seed="${SEED:-1}" -schemas="${REAL_SCHEMAS:-16}" -objects="${REAL_OBJECTS:-100}"
done

# The programs that read apigen's output.
tools=$PWD/.cache/consumers
if command -v micromamba >/dev/null && [ ! -x "$tools/bin/helm" ]; then
	micromamba create --yes --quiet --prefix "$tools" --override-channels --channel conda-forge \
		kustomize=5.8.1 kubernetes-helm=4.2.0 python=3.12 urllib3 six python-dateutil certifi
fi
export PATH=$tools/bin:$PATH
for program in kustomize helm python3 java node npm; do
	command -v "$program" >/dev/null || {
		echo "e2e: $program is not on the PATH; docs/architecture.md lists what the tests need" >&2
		exit 2
	}
done

# The SDKs and the pages do not depend on the server's version, so the newest is enough.
# From the module of the SDKs, testcluster needs no build of client-go of its own.
go -C examples/sdk test -tags e2e -count=1 apigen.dev/apigen/examples/testcluster
go -C examples/sdk test -tags e2e -count=1 -timeout 30m ./...
go test -tags e2e -count=1 -timeout 30m ./gen/internal/emit/reference -run TestInBrowser
go test -tags e2e -count=1 -timeout 30m ./examples -run TestOldestLibraries
