version: "2"
run:
  tests: true
  build-tags: [e2e]
linters:
  default: standard
  enable: [copyloopvar, errorlint, nolintlint, unconvert, usestdlibvars]
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
