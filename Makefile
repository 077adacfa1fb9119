GO ?= go
GOLANGCI_LINT ?= $(GO) run github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0
# The examples and benchmarks have modules of their own, which keeps their libraries out of go.mod.
MODULES := $(patsubst %/go.mod,%,$(wildcard ./go.mod examples/*/go.mod bench/go.mod))

.PHONY: generate install test vet lint e2e apidiff fuzz soak cuesoak laws bench bindings dist help

generate: ## Regenerate out/ from examples/
	$(GO) run ./cmd/apigen generate

install: ## Install apigen into Go's bin folder
	$(GO) install ./cmd/apigen

test: ## Run all tests that need only Go, an in-process API server included
	$(GO) test ./...
	$(GO) -C examples/operator test ./...
	$(GO) -C bench test .

vet: ## Type-check every module
	@set -e; for module in $(MODULES); do echo "vet $$module"; $(GO) -C $$module vet -tags e2e ./...; done

lint: ## Run golangci-lint on every module
	@set -e; for module in $(MODULES); do echo "lint $$module"; (cd $$module && $(GOLANGCI_LINT) run --allow-serial-runners ./...); done

e2e: ## Test against real API servers, SDK generators and a browser; needs micromamba, Node, Java and Chromium
	examples/e2e.sh

apidiff: ## Check that the Go APIs of the last release still hold; needs the Git history
	$(GO) test -tags e2e -count=1 -v ./gen -run TestReleased

# Go would shrink each input with new coverage for up to a minute, which leaves a slow target no time to fuzz.
FUZZTIME ?= 10s
fuzz: ## Run each fuzz test for FUZZTIME
	@set -e; for file in $$(git grep -l '^func Fuzz' -- '*_test.go'); do \
		for name in $$(sed -n 's/^func \(Fuzz[A-Za-z0-9]*\).*/\1/p' $$file); do \
			echo "$$name in $$(dirname $$file)"; \
			$(GO) test ./$$(dirname $$file) -run '^$$' -fuzz "^$$name\$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 1x; \
		done; \
	done

# "make soak" is the long run of the differential test that docs/one-verdict.md describes.
#
#	make soak SEED=1000 SCHEMAS=50 OBJECTS=500

SEED ?= 1
SCHEMAS ?= 500
OBJECTS ?= 2000
soak: ## Compare the generated Go with the API server's code on random schemas
	GOGC=400 $(GO) test ./gen/internal/testkit/soak -run TestOneVerdict -count=1 -v -timeout=0 \
		-seed=$(SEED) -schemas=$(SCHEMAS) -objects=$(OBJECTS)

CHAINS ?= 100
SEQUENCES ?= 100000
laws: ## Hold conversions between random versions against a plain model
	GOGC=400 $(GO) test ./gen/internal/testkit/converttest -run TestLaws -count=1 -v -timeout=0 \
		-seed=$(SEED) -chains=$(CHAINS) -sequences=$(SEQUENCES)

# "make cuesoak" is the long run of the test against CUE's evaluator. CUEFLAGS=-refusals=10 prints a small
# schema for each of the commonest refusals.
CUESCHEMAS ?= 20000
cuesoak: ## Compare the generated CRD with CUE's evaluator on random schemas
	GOGC=400 $(GO) test ./gen/internal/testkit/cuesoak -run TestAgreesWithCUE -count=1 -v -timeout=0 \
		-seed=$(SEED) -schemas=$(CUESCHEMAS) $(CUEFLAGS)

# "make bench" prints the figures of docs/performance.md. BENCHFLAGS=-h lists its options.
bench: ## Measure apigen against controller-gen, openapi-gen and the API server's code
	$(GO) -C bench run . $(BENCHFLAGS)

# The stable groups of k8s.io/api that describe stored objects. meta/v1 comes along with them.
BOUND := $(addprefix k8s.io/api/,admissionregistration/v1 apps/v1 authentication/v1 authorization/v1 autoscaling/v1 \
	autoscaling/v2 batch/v1 certificates/v1 coordination/v1 core/v1 discovery/v1 events/v1 flowcontrol/v1 networking/v1 \
	node/v1 policy/v1 rbac/v1 resource/v1 scheduling/v1 storage/v1)

# The import runs in an empty project inside this module, so that it sees the linked k8s.io/api.
bindings: ## Rewrite schema/k8s from the k8s.io/api in go.mod
	@set -e; scratch=$$(mktemp -d _bindings.XXXXXX); trap 'rm -rf "$(CURDIR)/$$scratch"' EXIT; \
		mkdir $$scratch/cue.mod; cp templates/starter/cue.mod/module.cue $$scratch/cue.mod; touch $$scratch/apigen.cue; \
		$(GO) -C $$scratch run ../cmd/apigen import go --bind $(BOUND); \
		rm -rf schema/k8s; mv $$scratch/cue.mod/usr/apigen.dev/k8s schema/k8s
	$(GO) generate ./gen/internal/load/upstream

# "make dist" builds an archive for each platform, and their checksums. It needs Go, tar, zip, and
# sha256sum or shasum.
#
#	make dist VERSION=v1.2.3 PLATFORMS="linux/amd64 windows/amd64"

PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64
VERSION ?= $(or $(shell git describe --tags --always --dirty 2>/dev/null),devel)
DIST ?= dist
dist: ## Build release archives and their checksums in dist/
	@mkdir -p "$(DIST)" && rm -rf "$(DIST)"/apigen_* "$(DIST)/checksums.txt"
	@set -e; for platform in $(PLATFORMS); do \
		os=$${platform%/*} arch=$${platform#*/}; \
		name="apigen_$(VERSION)_$${os}_$${arch}"; \
		echo "building $$name"; \
		mkdir "$(DIST)/$$name"; \
		CGO_ENABLED=0 GOOS=$$os GOARCH=$$arch go build -trimpath \
			-ldflags "-s -w -X main.version=$(VERSION)" -o "$(DIST)/$$name/" ./cmd/apigen; \
		cp -R $(wildcard README.md LICENSE* docs) "$(DIST)/$$name/"; \
		if [ $$os = windows ]; then \
			(cd "$(DIST)" && zip -qr "$$name.zip" "$$name"); \
		else \
			tar -C "$(DIST)" -czf "$(DIST)/$$name.tar.gz" "$$name"; \
		fi; \
		rm -r "$(DIST)/$$name"; \
	done
	@cd "$(DIST)" && $(if $(shell command -v sha256sum),sha256sum,shasum -a 256) apigen_* > checksums.txt
	@cat "$(DIST)/checksums.txt"

help: ## List the targets
	@grep -hE '^[a-z0-9]+:.* ## ' $(MAKEFILE_LIST) | sed 's/:.* ## /\t/' | expand -t 12
