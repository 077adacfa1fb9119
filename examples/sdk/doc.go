// Package sdk proves the API documents and editor schemas with the tools that read them.
//
// Its tests generate clients from the committed ../../out into _generated, and run the programs in
// testdata/clients against a real API server. They need Node.js and Java, and the PATH and
// KUBEBUILDER_ASSETS that "make e2e" sets. go.mod, package.json and ../e2e.sh pin the tools.
package sdk
