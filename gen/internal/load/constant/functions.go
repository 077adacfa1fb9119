package constant

import (
	"math"
	"path"
	"slices"
	"strconv"
	"strings"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/literal"
	"cuelang.org/go/cue/token"
)

// functions lists by package those that a constant may call, after their number of arguments. With one
// argument less, many of them are validators. Left out are those whose work no size foretells: templates,
// YAML with its anchors, and validation against a schema.
var functions = map[string]string{
	"": "1 len close and or 2 div mod quo rem",
	"strings": `1 Fields Runes ToCamel ToLower ToTitle ToUpper TrimSpace
		2 ByteAt Compare Contains ContainsAny Count HasPrefix HasSuffix Index IndexAny Join LastIndex LastIndexAny MaxRunes MinRunes
		Repeat Split SplitAfter Trim TrimLeft TrimPrefix TrimRight TrimSuffix
		3 ByteSlice SliceRunes SplitAfterN SplitN 4 Replace`,
	"list": `1 Avg Concat IsSortedStrings Max Min Product Reverse SortStrings Sum UniqueItems
		2 Contains Drop FlattenN IsSorted MaxItems MinItems Repeat Sort SortStable Take 3 Range Slice`,
	"struct": "2 MaxFields MinFields",
	"math": `1 Abs Acos Acosh Asin Asinh Atan Atanh Cbrt Ceil Cos Cosh Erf Erfc Erfcinv Erfinv Exp Exp2 Expm1 Floor Gamma Ilogb J0 J1
		Log Log10 Log1p Log2 Logb Pow10 Round RoundToEven Signbit Sin Sinh Sqrt Tan Tanh Trunc Y0 Y1
		2 Atan2 Copysign Dim Hypot Jacobi Ldexp Mod MultipleOf Pow Remainder`,
	"math/bits": "1 Len OnesCount 2 And At Clear Lsh Or Rsh Xor 3 Set",
	"strconv": `1 Atoi FormatBool IsGraphic IsPrint ParseBool ParseNumber Quote QuoteRune QuoteRuneToASCII QuoteRuneToGraphic QuoteToASCII
		QuoteToGraphic Unquote 2 FormatInt FormatUint ParseFloat 3 ParseInt ParseUint 4 FormatFloat`,
	"regexp": `1 QuoteMeta Valid 2 Find FindNamedSubmatch FindSubmatch Match
		3 FindAll FindAllNamedSubmatch FindAllSubmatch ReplaceAll ReplaceAllLiteral`,
	"path": `1 Base Clean Dir Ext IsAbs Join Split VolumeName
		2 Base Clean Dir Ext FromSlash IsAbs Join Match Rel Resolve Split SplitList ToSlash VolumeName 3 Match Rel Resolve`,
	"time": "1 Duration FormatDuration ParseDuration Split Time ToUnix ToUnixNano 2 Format FormatString Parse Unix",
	"net": `1 AbsURL FQDN GlobalUnicastIP IP IPCIDR IPString IPv4 IPv6 InterfaceLocalMulticastIP LinkLocalMulticastIP LinkLocalUnicastIP
		LoopbackIP MulticastIP ParseCIDR ParseIP PathEscape PathUnescape QueryEscape QueryUnescape SplitHostPort ToIP16 ToIP4 URL UnspecifiedIP
		2 AddIP AddIPCIDR CompareIP InCIDR JoinHostPort`,
	"uuid":            "1 FromInt Parse ToInt URN Valid Variant Version 2 MD5 SHA1",
	"html":            "1 Escape Unescape",
	"encoding/base64": "2 Decode DecodedLen Encode EncodedLen",
	"encoding/csv":    "1 Decode Encode",
	"encoding/hex":    "1 Decode DecodedLen Dump Encode EncodedLen",
	"encoding/json":   "1 Compact HTMLEscape Marshal MarshalStream Unmarshal UnmarshalStream Valid 3 Indent",
	"encoding/yaml":   "1 Marshal MarshalStream",
	"crypto/hmac":     "3 Sign",
	"crypto/md5":      "1 Sum",
	"crypto/sha1":     "1 Sum",
	"crypto/sha256":   "1 Sum224 Sum256",
	"crypto/sha512":   "1 Sum384 Sum512 Sum512_224 Sum512_256",
}

// arities gives the numbers of arguments for "strings.Join" and its like.
var arities = func() map[string][]int {
	all := map[string][]int{}
	for pkg, words := range functions {
		arity := 0
		for word := range strings.FieldsSeq(words) {
			if n, err := strconv.Atoi(word); err == nil {
				arity = n
			} else {
				name := strings.TrimPrefix(pkg+"."+word, ".")
				all[name] = append(all[name], arity)
			}
		}
	}
	return all
}()

// IsFunction reports whether the named builtin computes a constant from so many arguments.
func IsFunction(name string, args int) bool {
	return slices.Contains(arities[name], args) && !slices.Contains([]string{"close", "and", "or"}, name)
}

// IsValue reports whether a builtin is a constant of a package, such as time.Second.
func (e *Evaluator) IsValue(name string) bool {
	if arities[name] != nil || !strings.Contains(name, ".") || builtin(name) == nil {
		return false
	}
	v := e.ctx.BuildExpr(builtin(name), cue.InferBuiltins(true))
	return v.Kind()&(cue.NumberKind|cue.StringKind) != 0
}

// builtin returns syntax for a predeclared name, or for one in a package that has functions. It is nil
// for any other.
func builtin(name string) ast.Expr {
	pkg, member, inPackage := strings.Cut(name, ".")
	switch {
	case !inPackage:
		return ast.NewIdent(name)
	case functions[pkg] == "":
		return nil
	}
	return ast.NewSel(ast.NewIdent(path.Base(pkg)), member)
}

// effort bounds what a function builds or does, in bytes of a constant. It may be NaN. A function that it
// does not name returns a few times its arguments at most, and only its result is checked.
func effort(function string, args []closed) float64 {
	size := func(i int) float64 { return float64(args[i].size) }
	amount := func(i int) float64 { return math.Abs(number(args[i].expr)) }
	items := func(i int) float64 { return size(i) / nodeSize }
	switch function {
	case "list.Range":
		// A float loses a small difference between large ends.
		return nodeSize * (math.Abs(number(args[1].expr)-number(args[0].expr)) + (amount(0)+amount(1))/1e12) / amount(2)
	case "list.Repeat", "strings.Repeat":
		return (size(0) - 1) * amount(1)
	case "list.UniqueItems", "list.Sort", "list.SortStable", "list.IsSorted":
		return items(0) * items(0) / 4
	case "strings.Join":
		return items(0) * size(1)
	case "strings.Replace":
		return size(0) * size(2)
	case "strings.Fields", "strings.Runes", "strings.Split", "strings.SplitAfter", "strings.SplitAfterN", "strings.SplitN", "path.SplitList",
		"encoding/csv.Decode", "encoding/json.Unmarshal", "encoding/json.UnmarshalStream":
		return size(0) * 8
	case "encoding/json.Indent":
		return size(0) * size(0) * (size(1) + size(2)) / 256
	case "regexp.ReplaceAll", "regexp.ReplaceAllLiteral":
		return size(1) * (size(0) + size(2))
	case "regexp.Find", "regexp.FindAll", "regexp.FindAllNamedSubmatch", "regexp.FindAllSubmatch", "regexp.FindNamedSubmatch",
		"regexp.FindSubmatch", "regexp.Match", "path.Match":
		return size(0) * size(1)
	case "math/bits.Lsh", "math/bits.Set":
		return amount(1) * 256
	case "strconv.FormatFloat":
		return amount(2)
	}
	return 0
}

// number returns the value of a number, 0 for a string, and much for anything else.
func number(x ast.Expr) float64 {
	if sign, ok := x.(*ast.UnaryExpr); ok && sign.Op == token.SUB {
		return -number(sign.X)
	}
	lit, ok := x.(*ast.BasicLit)
	if ok && lit.Kind == token.STRING {
		return 0
	}
	var info literal.NumInfo
	if ok && literal.ParseNum(lit.Value, &info) == nil {
		if n, err := strconv.ParseInt(info.String(), 0, 64); err == nil {
			return float64(n)
		}
		if f, err := strconv.ParseFloat(info.String(), 64); err == nil {
			return f
		}
	}
	return math.Inf(1)
}

func isNumber(x ast.Expr) bool {
	if sign, ok := x.(*ast.UnaryExpr); ok {
		x = sign.X
	}
	lit, ok := x.(*ast.BasicLit)
	return ok && (lit.Kind == token.INT || lit.Kind == token.FLOAT)
}
