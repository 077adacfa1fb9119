package soak

// The forms of rules. See ruleWriter.expand for the placeholders, and ruleWriter.form for the numbers.

var conditions = map[sort][]string{
	sortBool: {"$", "!$", "$ == <bool>", "($ ? <int> : <int>) <op> <int>", "string($) == 'true'"},
	sortInt: {
		"$ <op> <int>", "$ <op> <int>", "$ + <int> <op> <int>", "$ * <int> <op> <int>", "<int> - $ <op> 0", "-$ <op> <int>",
		"$ % 2 == 0", "<int> / $ <op> 1", "<int> % $ == 0", "$ in [0, 1, <int>]", "double($) <op> <double>", "$ <op> 2.5",
		"uint($) <op> 3u", "uint($) - 1u < 5u", "size(string($)) == 1", "[1, 2, 3][$] != 2", "$ * $ >= 0", "[$, <int>].max() <op> 3",
	},
	sortDouble: {
		"$ <op> <double>", "$ <op> <double>", "$ * <double> <op> <double>", "1.0 / $ <op> <double>", "int($) <op> <int>",
		"$ + 0.1 <op> <double>", "$ > 1", "string($) != '2'", "double(int($)) == $",
	},
	sortString: {
		"$ <op> <string>", "size($) <op> <int>", "$.startsWith(<string>)", "!$.endsWith(<string>)", "$.contains(<string>)",
		"$.matches('^[a-z]*$$')", "$ in ['a', 'ab', '']", "$.lowerAscii() == $", "$.upperAscii() != 'AB'", "$.trim() == $",
		"$.indexOf(<string>) <op> <int>", "$.lastIndexOf('b') <op> <int>", "$.charAt(<int>) != 'b'", "$.substring(<int>) != 'b'",
		"$.substring(0, <int>) != 'a'", "$.split('-').size() <op> 1", "$.replace('a', '') != 'b'", "$ + <string> != 'ab'",
		"int($) <op> <int>", "double($) <op> <double>", "$.find('[0-9]+') == ''", "$.findAll('[a-z]').size() <op> 2",
		"size(bytes($)) == size($)", "!isURL($) || url($).getHost() != ''", "isURL($) || size($) < 3",
		"!isQuantity($) || quantity($).isInteger()", "31 !isIP($) || ip($).family() == 4", "31 isCIDR($) || size($) < 3",
		"31 !isIP($) || cidr('10.0.0.0/8').containsIP($)", "32 !format.dns1123Label().validate($).hasValue()",
		"34 !isSemver($) || semver($).major() > 0", "30 '%s!'.format([$]) != 'a!'", "30 strings.quote($) != '\"a\"'",
	},
	sortBytes: {"size($) <op> <int>", "$ != b'a'"},
	sortTime: {
		"$ <op> <time>", "$.getFullYear() <op> 2024", "$ + <duration> <op> <time>", "$ - <time> <op> <duration>",
		"$.getHours() <op> 12", "$.getDayOfWeek() != 4", "$.getHours('+02:00') != 14", "int($) % 2 == 0",
	},
	sortDuration: {"$ <op> <duration>", "$.getSeconds() <op> 90", "$ + $ <op> <duration>"},
	sortSpan: {
		"duration($) <op> <duration>", "duration($) <op> duration(<span>)", "duration($).getMinutes() <op> <int>",
		"duration($) + <duration> <op> <duration>", "$.endsWith('s')",
	},
	sortVersion: {"$.startsWith('1.')", "34 semver($).isLessThan(semver('2.0.0'))", "34 semver($).minor() <op> <int>", "34 semver($).compareTo(semver('1.2.3')) <op> 0"},
	sortAmount: {
		"quantity(string($)).isGreaterThan(quantity('1'))", "quantity(string($)).compareTo(quantity('1Gi')) <op> 0",
		"sign(quantity(string($))) >= 0", "quantity(string($)).add(1).asApproximateFloat() <op> 3.0",
	},
	sortIntOrString: {"type($) == int", "type($) == string ? $ != 'a' : $ <op> <int>", "$ != 1", "$ == 'a' || $ == 2", "$ > 1"},

	sortList: {"size($) <op> <int>", "size($) != 1", "size($ + $) <op> 2", "size($) == 0 || $[0] == $[size($) - 1]", "$[?1].hasValue()"},
	"list of int": {
		"$.isSorted()", "$.sum() <op> <int>", "$.min() <op> <int>", "!(<int> in $)", "$.indexOf(<int>) <op> 0", "$[0] <op> <int>", "$ != [1, 2]",
		"30 sets.contains([0, 1, 2, 3], $)", "30 $.map(n, n * 2).all(n, n <op> 4)", "35 $.sort() == $", "35 $.distinct().size() == $.size()", "35 $.reverse() == $",
	},
	"list of double": {"$.isSorted()", "$.sum() <op> <double>", "$.max() <op> <double>"},
	"list of string": {"$.isSorted()", "!(<string> in $)", "$.join('-') != 'a-b'", "$ != ['a', 'b']", "30 !sets.intersects($, ['a', 'b'])", "$.lastIndexOf('a') <op> 0"},
	"list of time":   {"$.isSorted()", "size($) == 0 || $.max() <op> <time>"},
	sortMap:          {"size($) <op> <int>", "'a' in $", "!has($.b)", "$.all(k, size(k) < 2)", "$[?'a'].hasValue()", "!(<string> in $)"},
	"map of int":     {"$['a'] <op> <int>", "$[?'b'].orValue(0) <op> <int>", "$ != {'a': 1}"},
	"map of string":  {"$.a <op> <string>", "$.all(k, $[k] != k)"},
}

// transitions compare a value, $, with the old one, @.
var transitions = map[sort][]string{
	sortBool:     {"($ || !@)"},
	sortInt:      {"$ >= @", "$ - @ < 3"},
	sortDouble:   {"$ >= @"},
	sortString:   {"$.startsWith(@)", "size($) >= size(@)"},
	sortTime:     {"$ >= @"},
	sortDuration: {"$ <= @"},
	sortSpan:     {"duration($) >= duration(@)"},
	sortList:     {"size($) >= size(@)", "@.all(x, x in $)", "$ + @ == $"},
	sortMap:      {"@.all(k, k in $)", "@.all(k, !(k in $) || $[k] == @[k])"},
}

var expressions = map[sort][]string{
	sortBool:     {"<int> <op> <int>", "<bool> || <bool>", "<bool> && <bool>"},
	sortInt:      {"<int> + <int>", "<int> - <int>", "<int> * <int>", "<int> / <int>", "size(<string>)", "int(<double>)", "<bool> ? <int> : <int>"},
	sortDouble:   {"<double> + <double>", "<double> / <double>", "double(<int>)", "-(<double>)"},
	sortString:   {"<string> + <string>", "<string>.lowerAscii()", "<bool> ? <string> : <string>"},
	sortTime:     {"<time> - <duration>"},
	sortDuration: {"<duration> + <duration>", "duration(<span>)"},
}

var literals = map[sort][]string{
	sortBool:     {"true", "false"},
	sortInt:      {"0", "1", "1", "2", "2", "3", "5", "(-1)", "9223372036854775807"},
	sortDouble:   {"0.0", "0.1", "0.5", "1.0", "2.5"},
	sortString:   {"''", "'a'", "'b'", "'ab'", "'é'"},
	sortTime:     {"timestamp('2024-02-29T12:00:00Z')", "timestamp('2000-01-01T00:00:00Z')"},
	sortDuration: {"duration('0s')", "duration('90s')", "duration('1h')", "duration('720h')"},
	sortSpan:     {"'90s'", "'1h'"},
}
