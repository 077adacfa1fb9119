package rule

import (
	"slices"
	"strconv"
	"strings"

	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/types"

	"apigen.dev/apigen/gen/internal/model/release"
)

// lateFunctions came with a newer cel-go, into a library that Kubernetes takes whole. So the linked
// environment offers them to every release.
var lateFunctions = map[string]release.Feature{
	"first": release.OptionalLists, "last": release.OptionalLists,
	"optional.unwrap": release.OptionalLists, "unwrapOpt": release.OptionalLists,
}

func calls(tree *ast.AST) (all []ast.Expr) {
	ast.PostOrderVisit(tree.Expr(), ast.NewExprVisitor(func(e ast.Expr) {
		if e.Kind() == ast.CallKind {
			all = append(all, e)
		}
	}))
	return all
}

func checkFunctions(tree *ast.AST, cluster release.Release) *problem {
	for _, call := range calls(tree) {
		name := call.AsCall().FunctionName()
		if needed, late := lateFunctions[name]; late && !cluster.Has(needed) {
			return problemf("cel-version", "%s() %s, or do without it", name, cluster.Lacks(needed))
		}
	}
	return nil
}

// A mend is CEL that gives, on an older cluster, what an overload gives on a newer one. In it $0 is
// the call, $1 its receiver and $2 its first argument.
type mend struct {
	until release.Feature
	text  string
}

// ifPart is left out of a mend where the part to look for is a literal, and not empty.
const ifPart = " && size($2) > 0"

var mends = map[string]mend{
	"string_index_of_string":          {release.IndexPastEnd, "size($1) == 0" + ifPart + " ? -1 : $0"},
	"string_index_of_string_int":      {release.IndexPastEnd, "size($1) <= ($3)" + ifPart + " ? -1 : $0"},
	"string_last_index_of_string":     {release.LastIndexInEmpty, "size($1) == 0" + ifPart + " ? -1 : $0"},
	"string_last_index_of_string_int": {release.IndexPastEnd, "size($1) <= ($3)" + ifPart + " ? -1 : $0"},
	"cidr_contains_cidr":              {release.NestedCIDRs, "$1.containsIP(($2).ip()) && $1.prefixLength() <= ($2).prefixLength()"},
	"cidr_contains_cidr_string":       {release.NestedCIDRs, "$1.containsIP(cidr($2).ip()) && $1.prefixLength() <= cidr($2).prefixLength()"},
}

// mendFor returns "" for a call that the cluster gets right.
func mendFor(tree *ast.AST, call ast.Expr, cluster release.Release) string {
	overloads := tree.GetOverloadIDs(call.ID())
	for _, id := range overloads {
		m, found := mends[id]
		if !found || cluster.Has(m.until) {
			continue
		}
		// With a dyn operand the checker leaves several overloads open, and only a string settles it.
		arg := call.AsCall().Args()[0]
		if len(overloads) > 1 && tree.GetType(arg.ID()).Kind() != types.StringKind {
			return ""
		}
		if part, _ := arg.AsLiteral().(types.String); part != "" {
			return strings.Replace(m.text, ifPart, "", 1)
		}
		return m.text
	}
	return ""
}

// longestRule is the limit of CEL's parser. Nested mends grow a rule exponentially.
const longestRule = 100_000

// mendCalls replaces the calls that the cluster gets wrong, and keeps all other text as it is.
func mendCalls(text string, tree *ast.AST, cluster release.Release) (string, *problem) {
	var list tokens
	for _, call := range calls(tree) { // inner calls come first
		template := mendFor(tree, call, cluster)
		if template == "" {
			continue
		}
		if list == nil {
			list = tokenize(text)
		}
		at, _ := tree.SourceInfo().GetOffsetRange(call.ID())
		offset := len(string([]rune(text)[:at.Start]))
		open := slices.IndexFunc(list, func(t token) bool { return t.offset == offset })
		if open < 0 {
			continue // a macro has copied the call, which is mended already
		}
		start, end := list.operandStart(open), list.partner(open)
		parts := []string{"$0", list[start : end+1].String(), "$1", list[start : open-2].String()}
		for i, arg := range list.arguments(open) {
			parts = append(parts, "$"+strconv.Itoa(i+2), arg.String())
		}
		mended := token{offset: -1, before: list[start].before, text: "(" + strings.NewReplacer(parts...).Replace(template) + ")"}
		if len(mended.text) > longestRule {
			return "", problemf("limit", "the rule nests too many calls that Kubernetes %s needs spelt out; split it", cluster)
		}
		list = slices.Replace(list, start, end+1, mended)
	}
	if list == nil {
		return text, nil
	}
	return list.String(), nil
}
