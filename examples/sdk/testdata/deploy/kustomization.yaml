openapi:
  path: out/openapi/swagger.json
resources:
- base.yaml
patches:
- path: patch.yaml
