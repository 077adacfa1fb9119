go: enabled: false
crd: {
	helmDir: "chart/templates/crds"
	labels: {app: "any", team: "demo"}
	annotations: "helm.sh/resource-policy": "keep"
}
