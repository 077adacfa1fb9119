package golang

import (
	"strings"

	"github.com/dave/jennifer/jen"
)

// formatTests names the function in package check for each format of strings that the API server knows.
// It ignores the dashes in their names.
var formatTests = map[string]string{
	"datetime": "IsDateTime", "date": "IsDate", "duration": "IsDuration", "byte": "IsBase64",
	"uri": "IsURI", "email": "IsEmail", "hostname": "IsHostname", "ipv4": "IsIPv4", "ipv6": "IsIPv6", "cidr": "IsCIDR", "mac": "IsMAC",
	"k8sshortname": "IsLabel", "k8slongname": "IsSubdomain",
	"uuid": "IsUUID", "uuid3": "IsUUID3", "uuid4": "IsUUID4", "uuid5": "IsUUID5", "bsonobjectid": "IsObjectID",
	"isbn": "IsISBN", "isbn10": "IsISBN10", "isbn13": "IsISBN13", "creditcard": "IsCardNumber", "ssn": "IsSSN",
	"hexcolor": "IsHexColor", "rgbcolor": "IsRGBColor",
}

// formatTest returns the function that tests a string for a format, or nil if all strings have it.
func (e *emitter) formatTest(format string) *jen.Statement {
	if name := formatTests[strings.ReplaceAll(format, "-", "")]; name != "" {
		return e.Check(name)
	}
	return nil
}
