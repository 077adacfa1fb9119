GO ?= go
GOLANGCI_LINT ?= $(GO) run github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0
# The examples and benchmarks have modules of their own, which keeps their libraries out of go.mod.
MODULES := $(patsubst %/go.mod,%,$(wildcard ./go.mod examples/*/go.mod bench/go.mod))

.PHONY: generate install test vet lint e2e fuzz help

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

e2e: ## Test against real API servers, SDK generators and a browser; needs micromamba, Node and Chromium
	examples/e2e.sh

# Go would shrink each input with new coverage for up to a minute, which leaves a slow target no time to fuzz.
FUZZTIME ?= 10s
fuzz: ## Run each fuzz test for FUZZTIME
	@set -e; for file in $$(git grep -l '^func Fuzz' -- '*_test.go'); do \
		for name in $$(sed -n 's/^func \(Fuzz[A-Za-z0-9]*\).*/\1/p' $$file); do \
			echo "$$name in $$(dirname $$file)"; \
			$(GO) test ./$$(dirname $$file) -run '^$$' -fuzz "^$$name\$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 1x; \
		done; \
	done

help: ## List the targets
	@grep -hE '^[a-z0-9]+:.* ## ' $(MAKEFILE_LIST) | sed 's/:.* ## /\t/' | expand -t 12

include $(wildcard *.mk)
