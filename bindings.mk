# The stable groups of k8s.io/api that describe stored objects. meta/v1 comes along with them.
BOUND := $(addprefix k8s.io/api/,admissionregistration/v1 apps/v1 authentication/v1 authorization/v1 autoscaling/v1 \
	autoscaling/v2 batch/v1 certificates/v1 coordination/v1 core/v1 discovery/v1 events/v1 flowcontrol/v1 networking/v1 \
	node/v1 policy/v1 rbac/v1 resource/v1 scheduling/v1 storage/v1)

.PHONY: bindings

# The import runs in an empty project inside this module, so that it sees the linked k8s.io/api.
bindings: ## Rewrite schema/k8s from the k8s.io/api in go.mod
	@set -e; scratch=$$(mktemp -d _bindings.XXXXXX); trap 'rm -rf "$(CURDIR)/$$scratch"' EXIT; \
		mkdir $$scratch/cue.mod; cp templates/starter/cue.mod/module.cue $$scratch/cue.mod; touch $$scratch/apigen.cue; \
		$(GO) -C $$scratch run ../cmd/apigen import go --bind $(BOUND); \
		rm -rf schema/k8s; mv $$scratch/cue.mod/usr/apigen.dev/k8s schema/k8s
	$(GO) generate ./gen/internal/load/upstream
