# "make dist" builds an archive for each platform, and their checksums. It needs Go, tar, zip, and
# sha256sum or shasum.
#
#	make dist VERSION=v1.2.3 PLATFORMS="linux/amd64 windows/amd64"

PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64
VERSION ?= $(or $(shell git describe --tags --always --dirty 2>/dev/null),devel)
DIST ?= dist

.PHONY: dist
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
