package rule

import (
	"sync"

	"github.com/google/cel-go/cel"
	"github.com/google/cel-go/common/types"

	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/model/release"
)

// A checker holds the work that sites can share. It is safe for concurrent use.
type checker struct {
	cluster release.Release
	// repeated parses each text that several rules have, as they do in the versions of an API. It gives nil
	// for one that does not parse: issues cannot be shared, since reading sorts them.
	repeated map[string]func() *cel.Ast

	mutex sync.Mutex
	idle  map[selves][]*typing
}

func newChecker(cluster release.Release, sites []*site) *checker {
	c := &checker{cluster: cluster, repeated: map[string]func() *cel.Ast{}, idle: map[selves][]*typing{}}
	uses := map[string]int{}
	for _, s := range sites {
		for _, r := range s.rules {
			for _, text := range []string{r.CRD.Rule, r.CRD.MessageExpression} {
				if uses[text]++; uses[text] == 2 {
					c.repeated[text] = sync.OnceValue(func() *cel.Ast {
						parsed, _ := environmentOf(cluster).Parse(text)
						return parsed
					})
				}
			}
		}
	}
	return c
}

// parse returns a tree of the caller's own, since checking changes it.
func (c *checker) parse(text string) (*cel.Ast, *cel.Issues) {
	if c.repeated[text] == nil || c.repeated[text]() == nil {
		return environmentOf(c.cluster).Parse(text)
	}
	shared := c.repeated[text]()
	message, err := cel.AstToParsedExpr(shared)
	if err != nil {
		panic(err) // the parser made it
	}
	return cel.ParsedExprToAstWithSource(message, shared.Source()), nil
}

// selves say how self and oldSelf are declared. All objects have one name there, so few sites differ.
type selves struct {
	cluster  release.Release
	self     string
	optional bool
}

// A typing is an environment with the provider of its objects. It takes as long to make as a rule takes
// to check, so sites use one in turn.
type typing struct {
	selves   selves
	env      *cel.Env
	provider *provider
}

// typingFor returns one in which self has the given type, for the caller alone.
func (c *checker) typingFor(v selves, self *model.Type) *typing {
	t := c.take(v)
	if t == nil {
		base := environmentOf(v.cluster)
		t = &typing{selves: v, provider: &provider{Provider: base.CELTypeProvider(), cluster: v.cluster}}
		oldSelf := TypeOf(self, selfType)
		if v.optional {
			oldSelf = types.NewOptionalType(oldSelf)
		}
		var err error
		t.env, err = base.Extend(cel.CustomTypeProvider(t.provider), cel.Variable("self", TypeOf(self, selfType)), cel.Variable("oldSelf", oldSelf))
		if err != nil {
			panic(err) // two variables cannot conflict with the base
		}
	}
	t.provider.objects = map[string]*model.Type{}
	t.provider.declare(self, selfType)
	return t
}

func (c *checker) take(v selves) *typing {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	last := len(c.idle[v]) - 1
	if last < 0 {
		return nil
	}
	t := c.idle[v][last]
	c.idle[v] = c.idle[v][:last]
	return t
}

// release takes back a typing, or nil.
func (c *checker) release(t *typing) {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	if t != nil {
		c.idle[t.selves] = append(c.idle[t.selves], t)
	}
}
