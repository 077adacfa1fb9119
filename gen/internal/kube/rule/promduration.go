package rule

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
)

// promDuration returns CEL that reads x, a Prometheus or Go duration, on any cluster.
//
// Without years, weeks and days, the two dialects agree. Those three are added up as seconds, and
// reach a duration as the distance between two timestamps: by way of string(), the server could not
// estimate the cost. templates/go/internal/cel has the same steps in Go.
func promDuration(x string) string {
	count := func(unit string) string { return fmt.Sprintf("int('0' + %s.find('[0-9]+%s').find('[0-9]+'))", x, unit) }
	days := fmt.Sprintf("%s * 365 + %s * 7 + %s", count("y"), count("w"), count("d"))
	return fmt.Sprintf("(%[1]s.matches('[ywd]') ? timestamp((%[2]s) * 86400) - timestamp(0) + duration('0s' + %[1]s.find('[0-9]+[hms].*')) : duration(%[1]s))", x, days)
}

// spellOutDurations replaces the given calls of duration(), and keeps all other text as it is.
func spellOutDurations(text string, tree *Tree, calls []ast.Expr) (string, *problem) {
	opening := func(call ast.Expr) int {
		at, _ := tree.SourceInfo().GetOffsetRange(call.ID())
		return int(at.Start)
	}
	// From the end, the offsets of the calls that remain stay valid, and inner calls come first.
	calls = slices.SortedFunc(slices.Values(calls), func(a, b ast.Expr) int { return opening(b) - opening(a) })
	for _, call := range slices.CompactFunc(calls, func(a, b ast.Expr) bool { return opening(a) == opening(b) }) {
		open := len(string([]rune(text)[:opening(call)]))
		end := closing(text, open)
		arg, ok := measurable(text[open+1:end], call.AsCall().Args()[0])
		if !ok {
			return "", problemf("cel-duration", "the API server cannot estimate the cost of reading a Prometheus duration from `%s`; give duration() the field itself, as in has(self.a) ? duration(self.a) : duration('1m')", arg)
		}
		text = text[:strings.LastIndex(text[:open], "duration")] + promDuration(arg) + text[end+1:]
	}
	return text, nil
}

// measurable returns an argument as an operand whose greatest length the server can tell.
func measurable(text string, arg ast.Expr) (string, bool) {
	if !strings.Contains(text, "//") { // a comment needs its line break
		text = strings.TrimSpace(text)
	}
	if arg.Kind() == ast.CallKind {
		switch arg.AsCall().FunctionName() {
		case operators.Index, operators.Conditional:
		case "orValue":
			parts := regexp.MustCompile(`(?s)^(\w+(?:\.\??\w+)+)\.orValue\((.*)\)$`).FindStringSubmatch(text)
			if parts == nil {
				return text, false
			}
			return fmt.Sprintf("(%s.hasValue() ? %s : (%s))", parts[1], strings.ReplaceAll(parts[1], "?", ""), parts[2]), true
		default:
			return text, false
		}
	}
	if strings.ContainsAny(text, "?/") {
		text = "(" + text + ")"
	}
	return text, true
}
