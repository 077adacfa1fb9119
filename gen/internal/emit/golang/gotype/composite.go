package gotype

import "github.com/dave/jennifer/jen"

// Multiline prints the elements of a composite literal, one on each line.
func Multiline(elements ...jen.Code) *jen.Statement {
	if len(elements) == 0 {
		return jen.Values()
	}
	return jen.Custom(jen.Options{Open: "{", Close: "}", Separator: ",", Multi: true}, elements...)
}

// Keyed prints a field of a struct literal.
func Keyed(name string, value jen.Code) *jen.Statement { return jen.Id(name).Op(":").Add(value) }

// Texts prints each string as Text does.
func Texts(list []string) []jen.Code {
	codes := make([]jen.Code, len(list))
	for i, s := range list {
		codes[i] = Text(s)
	}
	return codes
}
