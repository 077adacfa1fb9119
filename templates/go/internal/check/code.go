package check

import (
	"strings"

	"apigen.dev/apigen/templates/go/internal/pattern"
)

const (
	hex4       = `[[:xdigit:]]{4}`
	hex3       = `[[:xdigit:]]{3}`
	uuidStart  = `^` + hex4 + hex4 + `-?` + hex4 + `-?`
	uuidEnd    = `-?[[:xdigit:]]{12}$`
	colorLevel = `\s*(1?[1-9]?\d|10\d|2[0-4]\d|25[0-5])\s*`
)

var (
	uuid     = pattern.New(uuidStart + hex4 + `-?` + hex4 + uuidEnd)
	uuid3    = pattern.New(uuidStart + `3` + hex3 + `-?` + hex4 + uuidEnd)
	uuid4    = pattern.New(uuidStart + `4` + hex3 + `-?[89abAB]` + hex3 + uuidEnd)
	uuid5    = pattern.New(uuidStart + `5` + hex3 + `-?[89abAB]` + hex3 + uuidEnd)
	objectID = pattern.New(`^[[:xdigit:]]{24}$`)
	ssn      = pattern.New(`^\d\d\d[- ]\d\d[- ]\d\d\d\d$`)
	hexColor = pattern.New(`^#?(` + hex3 + `){1,2}$`)
	rgbColor = pattern.New(`^rgb\(` + colorLevel + `,` + colorLevel + `,` + colorLevel + `\)$`)
	isbn10   = pattern.New(`^\d{9}[\dX]$`)
	isbn13   = pattern.New(`^\d{13}$`)
	// The issuers' prefixes, by the length of the number: 13, 14, 15 and 16 digits.
	card = pattern.New(`^(4\d{12}|(30[0-5]|3[68]\d)\d{11}|(3[47]\d\d|1800|2131)\d{11}|(4\d\d\d|5[1-5]\d\d|6011|[36]5\d\d)\d{12})$`)
)

// hasCodeFormat knows the formats of identifiers and colours.
func hasCodeFormat(s, format string) bool {
	switch format {
	case "uuid":
		return uuid.Match(s)
	case "uuid3":
		return uuid3.Match(s)
	case "uuid4":
		return uuid4.Match(s)
	case "uuid5":
		return uuid5.Match(s)
	case "bsonobjectid":
		return objectID.Match(s)
	case "ssn":
		return ssn.Match(s)
	case "hexcolor":
		return hexColor.Match(s)
	case "rgbcolor":
		return rgbColor.Match(s)
	case "isbn":
		return isISBN10(s) || isISBN13(s)
	case "isbn10":
		return isISBN10(s)
	case "isbn13":
		return isISBN13(s)
	case "creditcard":
		return isCardNumber(s)
	}
	return true
}

func isISBN10(s string) bool {
	s = without(s, isSeparator)
	return isbn10.Match(s) && checksum(s, func(place, digit int) int { return (place + 1) * digit })%11 == 0
}

func isISBN13(s string) bool {
	s = without(s, isSeparator)
	return isbn13.Match(s) && checksum(s, func(place, digit int) int { return (1 + place%2*2) * digit })%10 == 0
}

func isCardNumber(s string) bool {
	s = without(s, func(r rune) bool { return r < '0' || r > '9' })
	luhn := func(place, digit int) int {
		digit <<= place % 2
		return digit/10 + digit%10
	}
	return card.Match(s) && checksum(s, luhn)%10 == 0
}

// checksum adds up the weights of digits, whose places count from the right. X is ten.
func checksum(digits string, weigh func(place, digit int) int) (sum int) {
	for i := range len(digits) {
		sum += weigh(len(digits)-1-i, min(int(digits[i]-'0'), 10))
	}
	return sum
}

func isSeparator(r rune) bool { return strings.ContainsRune("- \t\n\f\r", r) }

func without(s string, drop func(rune) bool) string {
	return strings.Map(func(r rune) rune {
		if drop(r) {
			return -1
		}
		return r
	}, s)
}
