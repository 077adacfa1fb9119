package rule

import (
	"strings"

	"github.com/google/cel-go/common/ast"

	"apigen.dev/apigen/gen/internal/model/release"
)

// maxComputedMaps bounds the map literals with a loop's variable in a key. Each can double the size of
// a type, as in .map(x, {x: x}), and CEL's checker has no limit of its own.
const maxComputedMaps = 8

// Overgrown says why an expression must not reach CEL's checker, or returns "".
func Overgrown(text string) string {
	if !mayGrow(text) {
		return ""
	}
	// What does not parse does not reach the checker either.
	if parsed, issues := environmentOf(release.Newest).Parse(text); issues.Err() == nil {
		if p := checkGrowth(text, parsed.NativeRep()); p != nil {
			return p.message
		}
	}
	return ""
}

func mayGrow(text string) bool { return strings.Count(text, "{") > maxComputedMaps }

func checkGrowth(text string, parsed *ast.AST) *problem {
	if !mayGrow(text) {
		return nil
	}
	isVariable := func(e ast.NavigableExpr) bool {
		return e.Kind() == ast.IdentKind && e.AsIdent() != "self" && e.AsIdent() != "oldSelf"
	}
	computed := 0
	for _, literal := range ast.MatchDescendants(ast.NavigateAST(parsed), ast.KindMatcher(ast.MapKind)) {
		for _, entry := range literal.AsMap().Entries() {
			if len(ast.MatchDescendants(ast.NavigateExpr(parsed, entry.AsMapEntry().Key()), isVariable)) > 0 {
				computed++
				break
			}
		}
	}
	if computed > maxComputedMaps {
		return problemf("limit", "the rule has more maps with a loop's variable in a key than the limit of %d; split it", maxComputedMaps)
	}
	return nil
}
