# "make soak" is the long run of the differential test that docs/one-verdict.md describes.
#
#	make soak SEED=1000 SCHEMAS=50 OBJECTS=500

SEED ?= 1
SCHEMAS ?= 500
OBJECTS ?= 2000

.PHONY: soak
soak: ## Compare the generated Go with the API server's code on random schemas
	GOGC=400 $(GO) test ./gen/internal/testkit/soak -run TestOneVerdict -count=1 -v -timeout=0 \
		-seed=$(SEED) -schemas=$(SCHEMAS) -objects=$(OBJECTS)
