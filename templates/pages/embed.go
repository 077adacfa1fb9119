// Package pages holds the fixed parts of the HTML reference.
package pages

import _ "embed"

var (
	// Layout is an html/template in three parts: the contents go between "start" and "middle", and
	// the chapters before "end".
	//
	//go:embed page.html
	Layout string

	// Style goes into the page as it is.
	//
	//go:embed page.css
	Style string

	// Script goes into the page as it is. The page can be read without it.
	//
	//go:embed page.js
	Script string
)
