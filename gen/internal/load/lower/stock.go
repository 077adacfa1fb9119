package lower

import (
	"slices"
	"strings"

	"apigen.dev/apigen/gen/internal/load/attribute"
	"apigen.dev/apigen/gen/internal/load/source"
)

// ownPart returns an attribute without what "cue get go" writes and "cue exp gengotypes" reads. They
// share @go with apigen, and mean the same by a name in its first place. forOthers says that nothing is left.
func ownPart(text string) (attr attribute.Attribute, forOthers bool) {
	attr = attribute.Parse(text)
	if attr.Name != "go" || attr.Args == nil {
		return attr, slices.Contains(source.OtherTools, attr.Name)
	}
	_, body, _ := strings.Cut(text, "(")
	named := !strings.HasPrefix(strings.TrimSpace(body), ",")
	var own []attribute.Arg
	for i, arg := range attr.Args {
		switch {
		case arg.Key == "" && (arg.Raw == "-" || i == 0 && !named || i == 1 && attr.Args[0].Key == "" && named):
			// "-" would leave out a field that Go has to read, and the other is the type that the CUE came from.
		case arg.Key == "optional" && (arg.Raw == "nillable" || arg.Raw == "zero"):
		case arg.Key == "type" && strings.HasPrefix(arg.Raw, "*"):
			if own = append(own, attribute.Arg{Key: "pointer", Raw: "true"}); strings.Contains(arg.Raw, `"`) {
				own = append(own, attribute.Arg{Key: "type", Raw: arg.Raw[1:]})
			}
		default:
			own = append(own, arg)
		}
	}
	attr.Args = own
	return attr, own == nil
}
