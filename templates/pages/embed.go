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

	//go:embed page.js
	page string
	//go:embed search.js
	search string
	//go:embed places.js
	places string

	// Script goes into the page as it is. The page can be read without it.
	Script = page + "\n" + search + "\n" + places
)
