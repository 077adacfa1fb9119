// Package sdk proves the API documents and editor schemas with the tools that read them.
//
// Its tests generate clients from the committed ../../out into _generated, and run the programs in
// testdata/clients against a real API server. They need Node.js, and KUBEBUILDER_ASSETS as
// "make e2e" sets it. go.mod and package.json pin the tools.
package sdk
