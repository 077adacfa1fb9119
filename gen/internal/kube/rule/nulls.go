package rule

import (
	"slices"

	"github.com/google/cel-go/common/ast"
	"github.com/google/cel-go/common/operators"
	"github.com/google/cel-go/common/types"

	"apigen.dev/apigen/gen/internal/model"
	"apigen.dev/apigen/gen/internal/model/release"
)

// comparedNull returns a nullable field inside an object that a rule compares, or nil. To older
// servers, an object in which a field is null equals nothing, not even itself.
func (s *scope) comparedNull(r *Rule) *model.Field {
	if s.cluster.Has(release.EqualWithNull) || r.Tree == nil {
		return nil
	}
	isLiteral := func(e ast.Expr) bool {
		return e.Kind() == ast.LiteralKind || e.Kind() == ast.ListKind && e.AsList().Size() == 0
	}
	for _, call := range calls(r.Tree.AST) {
		args := call.AsCall().Args()
		if slices.Contains([]string{operators.Equals, operators.NotEquals, operators.In}, call.AsCall().FunctionName()) && !slices.ContainsFunc(args, isLiteral) {
			if f := s.nullableIn(r.Tree.GetType(args[0].ID())); f != nil {
				return f
			}
		}
	}
	return nil
}

func (s *scope) nullableIn(t *types.Type) (found *model.Field) {
	for _, inner := range t.Parameters() {
		if f := s.nullableIn(inner); f != nil {
			return f
		}
	}
	object := s.provider.objects[t.TypeName()]
	if object == nil {
		return nil
	}
	model.Walk(func(t *model.Type) {
		if fields, isStruct := t.Shape.(*model.Struct); isStruct && found == nil {
			if i := slices.IndexFunc(fields.Fields, func(f *model.Field) bool { return f.Type.Nullable }); i >= 0 {
				found = fields.Fields[i]
			}
		}
	}, object)
	return found
}
