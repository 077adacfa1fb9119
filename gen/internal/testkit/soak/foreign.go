package soak

// foreignTypes have Go types that apigen does not declare, or that hold a whole resource.
var foreignTypes = []node{
	{cue: "api.#Condition"},
	{cue: "corev1.#PersistentVolumeClaimTemplate", attributes: " @omit(metadata)"},
	{cue: "[...api.#Condition] & list.MaxItems(2)", attributes: " @listType(map, type)"},
	{cue: "{...}", attributes: " @embeddedResource()"},
	{cue: "{size?: int32 & <7, ...}", attributes: " @embeddedResource()"},
	{cue: "{api.#Resource, spec?: {size: int32 & <7 | *1}}"},
	{cue: "{matchLabels?: {[string]: string & strings.MaxRunes(2)}}", attributes: ` @go(type="k8s.io/apimachinery/pkg/apis/meta/v1".LabelSelector)`},
}

// kubernetesTypes are bindings, each with a rule that suits it.
var kubernetesTypes = [][2]string{
	{"corev1.#Toleration", "!has(self.tolerationSeconds) || has(self.key)"},
	{"corev1.#Toleration & {key!: strings.MaxRunes(2)}", "self.key != 'a'"},
	{"corev1.#ContainerPort", "self.protocol == 'TCP' || self.containerPort > 2"},
	{"corev1.#ResourceRequirements", "!has(self.limits) || has(self.requests)"},
	{"corev1.#Probe", "!has(self.httpGet) || self.httpGet.port != 1"},
	{"corev1.#EnvVar", "has(self.value) != has(self.valueFrom)"},
	{"metav1.#Duration", "duration(self) != duration('90s')"},
	{"metav1.#LabelSelector", "!has(self.matchLabels) || size(self.matchLabels) < 2"},
}

func (w *writer) foreign(at place) *node {
	n := pick(w.dice, foreignTypes)
	if w.percent(40) {
		binding := pick(w.dice, kubernetesTypes)
		if n = (node{cue: binding[0]}); at.ruled {
			n.attributes = w.maybe(50, ` @cel("`+binding[1]+`")`)
			n.comparable = true
		}
	}
	n.sort = sortHidden
	return &n
}
