package install

import (
	"sync"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/validation"
	celconfig "k8s.io/apiserver/pkg/apis/cel"
	apiservercel "k8s.io/apiserver/pkg/cel"

	"apigen.dev/apigen/gen/internal/kube/rule"
	"apigen.dev/apigen/gen/internal/model"
)

// A ruleWalk does for the rules of one kind what the server's validation does: it holds their costs
// against the budgets, and the defaults against them. The server would compile each rule again at
// every place. This takes the trees that package rule has checked.
type ruleWalk struct {
	*translator
	// ruled remembers whether a type has rules at or below it.
	ruled map[*model.Type]bool

	overruns []overrun
	total    float64
	shares   map[*rule.Rule]*share
	dearest  *share
}

// A share is what a rule adds to the cost of a kind, and the place where it runs most often.
type share struct {
	total, mostRuns float64
	overrun
}

// A stop is a place with its schema, which has no rules.
type stop struct {
	*place
	schema *props
	// context gives the place's CEL type, and how often a rule there may run.
	context *validation.CELSchemaContext
	// aged says that a rule above has had the schema aged.
	aged bool
}

func (tr *translator) checkRules(k *model.Kind, schema *props) {
	w := &ruleWalk{translator: tr, ruled: map[*model.Type]bool{}, shares: map[*rule.Rule]*share{}, dearest: &share{total: -1}}
	w.visit(stop{place: &place{t: k.Def.Type}, schema: schema}, validation.RootCELContext)
	if w.overruns == nil && w.total > validation.StaticEstimatedCRDCostLimit {
		w.overruns = []overrun{w.dearest.overrun}
	}
	tr.reportOverruns(w.overruns)
}

func (w *ruleWalk) hasRules(t *model.Type) bool {
	has, known := w.ruled[t]
	if !known {
		has = len(w.rules.For(t)) > 0
		for child := range t.Children() {
			has = has || w.hasRules(child)
		}
		w.ruled[t] = has
	}
	return has
}

// visit takes the function that makes the stop's context.
func (w *ruleWalk) visit(at stop, enter func(*props) *validation.CELSchemaContext) {
	if !w.hasRules(at.t) {
		return
	}
	w.checkDefault(at)
	rules := w.rules.For(at.t)
	if len(rules) > 0 {
		if !at.aged {
			age(w.cluster, at.schema, at.parent == nil)
		}
		// The context gives types only at and below a schema with some rule.
		at.aged, at.schema.XValidations = true, make(apiextensions.ValidationRules, 1)
	}
	at.context = enter(at.schema)
	for _, r := range rules {
		w.charge(at, r)
	}
	switch s := at.t.Shape.(type) {
	case *model.List:
		w.visit(stop{place: at.element(s.Item), schema: at.schema.Items.Schema, aged: at.aged}, at.context.ChildItemsContext)
	case *model.Map:
		w.visit(stop{place: at.element(s.Value), schema: at.schema.AdditionalProperties.Schema, aged: at.aged}, at.context.ChildAdditionalPropertiesContext)
	case *model.Struct:
		for _, f := range s.Fields {
			if !w.hasRules(f.Type) {
				continue
			}
			if child, listed := at.schema.Properties[f.Name]; listed {
				w.visit(stop{place: at.field(f), schema: &child, aged: at.aged},
					func(p *props) *validation.CELSchemaContext { return at.context.ChildPropertyContext(p, f.Name) })
			}
		}
	}
}

// self returns nil where the schema gives no type.
func (at stop) self() *apiservercel.DeclType {
	if info, err := at.context.TypeInfo(); err == nil && info != nil {
		return info.DeclType
	}
	return nil
}

// A price is what one run of a rule may cost. Counts are floats, which cannot overflow and are exact
// far beyond the budgets.
type price struct {
	rule, message float64
	// fits is how many values of the rule's type a request can hold.
	fits float64
	// untyped says that the server cannot give self a type.
	untyped bool
}

func (w *ruleWalk) charge(at stop, r *rule.Rule) {
	p := w.priceOf(at, r)
	if p.untyped {
		w.report(w.position(at.place, r.Pos), "crd-rule", at.place, "the API server runs no rule on a value whose schema has no type; give it one, or move the rule")
	}
	runs := p.fits
	if bounded := at.context.MaxCardinality; bounded != nil {
		runs = float64(*bounded)
	}
	if p.rule*runs > validation.StaticEstimatedCostLimit {
		w.overruns = append(w.overruns, overrun{at: at, rule: r, alone: true})
	}
	if p.message > validation.StaticEstimatedCostLimit {
		w.overruns = append(w.overruns, overrun{at: at, rule: r, alone: true, inMessage: true})
	}
	cost := p.rule*runs + p.message
	w.total += cost
	if w.shares[r] == nil {
		w.shares[r] = &share{mostRuns: -1}
	}
	s := w.shares[r]
	if runs > s.mostRuns {
		s.mostRuns, s.overrun = runs, overrun{at: at, rule: r, inMessage: p.message > p.rule*runs}
	}
	if s.total += cost; s.total > w.dearest.total {
		w.dearest = s
	}
}

func (w *ruleWalk) priceOf(at stop, r *rule.Rule) price {
	estimate := func() price {
		self := at.self()
		if self == nil {
			return price{untyped: true}
		}
		fits := celconfig.MaxRequestSizeBytes / (self.MinSerializedSize + int64(len(",")))
		return price{rule: float64(costOf(r.Sent, self, w.cluster)), message: float64(costOf(r.SentMessage, self, w.cluster)), fits: float64(fits)}
	}
	if at.inResourceHead() {
		return estimate()
	}
	type key struct {
		rule     *rule.Rule
		verbatim model.Value
	}
	return once(&w.prices, key{r, at.t.Verbatim}, estimate)
}

// inResourceHead reports whether the place is apiVersion, kind, metadata or a name in that. The server
// declares these itself if the resource has rules, so their types do not say it all.
func (at *place) inResourceHead() bool {
	if at.parent == nil {
		return false
	}
	s, ok := at.parent.t.Shape.(*model.Struct)
	if !ok || !s.Resource {
		return ok && s.Meta
	}
	for _, name := range []string{"apiVersion", "kind", "metadata"} {
		if f := s.Field(name); f != nil && f.Type == at.t {
			return true
		}
	}
	return false
}

// once returns what work gave when it was first called with the key.
func once[K comparable, V any](results *sync.Map, key K, work func() V) V {
	result, _ := results.LoadOrStore(key, sync.OnceValue(work))
	return result.(func() V)()
}
