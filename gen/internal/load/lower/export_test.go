package lower

// AttributeNames lists the rows.
func AttributeNames() (names []string) {
	for _, row := range attributeRows {
		names = append(names, row.name)
	}
	return names
}
