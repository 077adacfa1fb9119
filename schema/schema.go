// Package schema embeds the CUE that authors import, and the schema of apigen.cue.
//
// It serves apigen's own packages and is no part of its stable Go API.
package schema

import "embed"

// FS holds settings.cue, and below it each folder that authors import as "apigen.dev/FOLDER".
//
//go:embed settings.cue api k8s
var FS embed.FS
