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

// IsUUID tests the format "uuid".
func IsUUID(s string) bool { return uuid.Match(s) }

// IsUUID3 tests the format "uuid3".
func IsUUID3(s string) bool { return uuid3.Match(s) }

// IsUUID4 tests the format "uuid4".
func IsUUID4(s string) bool { return uuid4.Match(s) }

// IsUUID5 tests the format "uuid5".
func IsUUID5(s string) bool { return uuid5.Match(s) }

// IsObjectID tests the format "bsonobjectid".
func IsObjectID(s string) bool { return objectID.Match(s) }

// IsSSN tests the format "ssn".
func IsSSN(s string) bool { return ssn.Match(s) }

// IsHexColor tests the format "hexcolor".
func IsHexColor(s string) bool { return hexColor.Match(s) }

// IsRGBColor tests the format "rgbcolor".
func IsRGBColor(s string) bool { return rgbColor.Match(s) }

// IsISBN tests the format "isbn".
func IsISBN(s string) bool { return IsISBN10(s) || IsISBN13(s) }

// IsISBN10 tests the format "isbn10".
func IsISBN10(s string) bool {
	s = without(s, isSeparator)
	return isbn10.Match(s) && checksum(s, func(place, digit int) int { return (place + 1) * digit })%11 == 0
}

// IsISBN13 tests the format "isbn13".
func IsISBN13(s string) bool {
	s = without(s, isSeparator)
	return isbn13.Match(s) && checksum(s, func(place, digit int) int { return (1 + place%2*2) * digit })%10 == 0
}

// IsCardNumber tests the format "creditcard".
func IsCardNumber(s string) bool {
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
