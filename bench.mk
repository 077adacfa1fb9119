# "make bench" prints the figures of docs/performance.md. BENCHFLAGS=-h lists its options.

.PHONY: bench
bench: ## Measure apigen against controller-gen, openapi-gen and the API server's code
	$(GO) -C bench run . $(BENCHFLAGS)
