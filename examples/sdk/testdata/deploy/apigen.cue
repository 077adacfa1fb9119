go: enabled: false
crd: {
	helmDir: "chart/templates/crds"
	labels: {app: "any", team: "demo"}
	annotations: "helm.sh/resource-policy": "keep"
}
documents: [{package: "./config", definition: "#Values", schema: "chart/values.schema.json"}]
