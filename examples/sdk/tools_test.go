package sdk

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"testing"
)

// out is the committed output of the examples.
const out = "../../out"

// run runs a program and returns what it printed to standard output.
func run(t *testing.T, name string, args ...string) string {
	t.Helper()
	stdout, err := output(exec.CommandContext(t.Context(), name, args...))
	check(t, err)
	return stdout
}

func output(cmd *exec.Cmd) (string, error) {
	var stdout, stderr bytes.Buffer
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	cmd.Env = append(os.Environ(), "REDOCLY_TELEMETRY=off", "REDOCLY_SUPPRESS_UPDATE_NOTICE=true", "NO_COLOR=1")
	if err := cmd.Run(); err != nil {
		return "", fmt.Errorf("%s: %w\n%s%s", cmd, err, &stdout, &stderr)
	}
	return stdout.String(), nil
}

// installPackages runs "npm ci" unless node_modules came from today's lock file.
var installPackages = sync.OnceValue(func() error {
	const stamp = "node_modules/.installed-lock.json"
	lock, err := os.ReadFile("package-lock.json")
	if installed, _ := os.ReadFile(stamp); err != nil || bytes.Equal(installed, lock) {
		return err
	}
	if _, err := output(exec.Command("npm", "ci")); err != nil {
		return err
	}
	return os.WriteFile(stamp, lock, 0o644)
})

// node runs a script.
func node(t *testing.T, script string, args ...string) string {
	t.Helper()
	check(t, installPackages())
	return run(t, "node", append([]string{script}, args...)...)
}

// npx runs a program from package.json.
func npx(t *testing.T, name string, args ...string) string {
	t.Helper()
	return node(t, filepath.Join("node_modules/.bin", name), args...)
}

// typeCheck compiles TypeScript strictly, into _generated/js.
func typeCheck(t *testing.T, files ...string) {
	t.Helper()
	npx(t, "tsc", append([]string{"--strict", "--target", "es2022", "--module", "nodenext", "--types", "node", "--rootDir", ".", "--outDir", "_generated/js"}, files...)...)
}

// fresh returns an empty folder below _generated. It lies in this module, so that what is generated
// there finds its libraries, and "./..." passes it by.
func fresh(t *testing.T, name string) string {
	t.Helper()
	dir := "./_generated/" + name
	check(t, errors.Join(os.RemoveAll(dir), os.MkdirAll(dir, 0o755)))
	return dir
}

// generators write an SDK for the documents in one folder to another, and compile it.
var generators = map[string]func(t *testing.T, documents, dir string){
	"oapi-codegen": func(t *testing.T, documents, dir string) {
		run(t, "go", "tool", "oapi-codegen", "-generate", "types,client", "-package", "api", "-o", dir+"/api.go", documents+"/openapi.json")
		run(t, "go", "build", dir)
	},
	"ogen": func(t *testing.T, documents, dir string) {
		run(t, "go", "tool", "ogen", "-package", "api", "-target", dir, documents+"/openapi.json")
		run(t, "go", "build", dir)
	},
	"go-swagger": func(t *testing.T, documents, dir string) {
		run(t, "go", "tool", "swagger", "generate", "client", "--quiet", "--spec", documents+"/swagger.json", "--target", dir)
		run(t, "go", "build", dir+"/client", dir+"/models")
	},
	"openapi-typescript": func(t *testing.T, documents, dir string) {
		npx(t, "openapi-typescript", documents+"/openapi.json", "--default-non-nullable=false", "--output", dir+"/api.ts")
		typeCheck(t, dir+"/api.ts")
	},
	"hey-api": func(t *testing.T, documents, dir string) {
		config := fmt.Sprintf(`export default {input: %q, output: {path: %q, importFileExtension: ".js"}, plugins: ["@hey-api/client-fetch", "@hey-api/sdk", "zod"]};`,
			documents+"/openapi.json", dir)
		write(t, dir+".config.js", config)
		npx(t, "openapi-ts", "--file", dir+".config.js", "--no-log-file")
		typeCheck(t, dir+"/index.ts", dir+"/zod.gen.ts")
	},
	"python": func(t *testing.T, documents, dir string) {
		check(t, installPackages())
		run(t, "java", "--add-opens", "java.base/java.util=ALL-UNNAMED", "--add-opens", "java.base/java.lang=ALL-UNNAMED",
			"-jar", "node_modules/@openapitools/openapi-generator-cli/bin/openapi-generator.jar",
			"generate", "-g", "python", "-i", documents+"/openapi.json", "-o", dir, "--package-name", "api")
		run(t, "python3", "-c", "import sys; sys.path.insert(0, sys.argv[1]); import api", dir)
	},
}

// generate runs this repository's apigen on a project, and returns its output folder.
func generate(t *testing.T, project string) string {
	t.Helper()
	apigen, err := buildAPIGen()
	check(t, err)
	cmd := exec.CommandContext(t.Context(), apigen, "generate")
	cmd.Dir = project
	_, err = output(cmd)
	check(t, err)
	return filepath.Join(project, "out")
}

// copied returns a project from testdata in a scratch folder, with its output.
func copied(t *testing.T, name string) string {
	t.Helper()
	project := t.TempDir()
	check(t, os.CopyFS(project, os.DirFS("testdata/"+name)))
	generate(t, project)
	return project
}

var buildAPIGen = sync.OnceValues(func() (string, error) {
	binary, err := filepath.Abs("_generated/apigen")
	if err == nil {
		_, err = output(exec.Command("go", "build", "-C", "../..", "-o", binary, "./cmd/apigen"))
	}
	return binary, err
})

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	check(t, err)
	return string(data)
}

func write(t *testing.T, path, text string) {
	t.Helper()
	check(t, os.MkdirAll(filepath.Dir(path), 0o755))
	check(t, os.WriteFile(path, []byte(text), 0o644))
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
