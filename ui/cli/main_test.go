package cli

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/yamend/yamend/fixer"
	"github.com/yamend/yamend/ui/internal/display"
	"github.com/yamend/yamend/ui/internal/report"
)

var (
	update = flag.Bool("update", false, "rewrite the generated documents")
	// binary is the real program, built once for all the tests.
	binary string
	// coverFolder is where the binary writes its coverage counters. .ci/cover sets it.
	// GOCOVERDIR cannot carry it here, because `go test` puts a folder of its own there.
	coverFolder = os.Getenv("YAMEND_COVERDIR")
)

func TestMain(m *testing.M) {
	folder, err := os.MkdirTemp("", "yamend-test-")
	if err != nil {
		panic(err)
	}
	if binary = filepath.Join(folder, "yamend"); runtime.GOOS == "windows" {
		binary += ".exe"
	}
	buildBinary()
	status := m.Run()
	_ = os.RemoveAll(folder)
	os.Exit(status)
}

// buildBinary builds the real program, with coverage counters where they are asked for.
func buildBinary() {
	build := exec.Command("go", "build", "-o", binary)
	build.Dir = "../.."
	if coverFolder != "" {
		build.Args = append(build.Args, "-cover", "-coverpkg=./...")
	}
	output, err := build.CombinedOutput()
	if err != nil {
		panic(string(output))
	}
}

// coverEnv returns what the binary's environment needs for its coverage to be counted.
func coverEnv() []string {
	if coverFolder == "" {
		return nil
	}
	return []string{"GOCOVERDIR=" + coverFolder}
}

// TestScripts runs the real binary. `exits N` runs it and wants that status.
func TestScripts(t *testing.T) {
	hooks, err := filepath.Abs("../../.pre-commit-hooks.yaml")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir: "../../testdata/scripts",
		Setup: func(env *testscript.Env) error {
			// An installed kubeadm would choose the release, so only the scripts that ask for the real tools get the PATH.
			env.Setenv("TOOLS", env.Getenv("PATH"))
			env.Setenv("PATH", filepath.Dir(binary))
			env.Setenv("YAMEND", binary)
			env.Setenv("HOOKS", hooks)
			env.Setenv("XDG_STATE_HOME", filepath.Join(env.WorkDir, ".state"))
			if coverFolder != "" {
				env.Setenv("GOCOVERDIR", coverFolder)
			}
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": func(ts *testscript.TestScript, _ bool, args []string) {
				status := 0
				var exit *exec.ExitError
				if err := ts.Exec(binary, args[1:]...); errors.As(err, &exit) {
					status = exit.ExitCode()
				} else {
					ts.Check(err)
				}
				if strconv.Itoa(status) != args[0] {
					ts.Fatalf("exit status %d, want %s", status, args[0])
				}
			},
			"json": func(ts *testscript.TestScript, _ bool, args []string) {
				if !json.Valid([]byte(ts.ReadFile(args[0]))) {
					ts.Fatalf("%s is not JSON", args[0])
				}
			},
		},
	})
}

func TestRuleReferenceIsCurrent(t *testing.T) {
	var page strings.Builder
	page.WriteString("# Rules\n\n`yamend explain RULE` prints the same. This page is generated from the rules' own source by `docs/regenerate`.\n\n| Rule | Fault |\n| --- | --- |\n")
	for _, rule := range fixer.Rules() {
		fmt.Fprintf(&page, "| [%s](#%[1]s) | %s |\n", rule.Name, strings.ReplaceAll(rule.Summary, "|", `\|`))
	}
	for _, rule := range fixer.Rules() {
		fmt.Fprintf(&page, "\n## %s\n\n%s\n\n%s\n\nConcerns: %s.\n", rule.Name, rule.Summary, strings.Join(display.Wrap(rule.Explanation, 110), "\n"), report.Concerned(rule))
		if rule.Bad != "" {
			fmt.Fprintf(&page, "\n````diff\n%s\n````\n", strings.Join(report.Example(rule), "\n"))
		}
	}
	const path = "../../docs/rules.md"
	if *update {
		if err := os.WriteFile(path, []byte(page.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if stored, _ := os.ReadFile(path); strings.ReplaceAll(string(stored), "\r", "") != page.String() {
		t.Error("docs/rules.md is stale: run docs/regenerate")
	}
}

func TestAKillAtAnyMomentLeavesTheOldFileOrTheNew(t *testing.T) {
	folder, random := t.TempDir(), rand.New(rand.NewPCG(5, 6))
	path := filepath.Join(folder, "a.yaml")
	old := "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: a\ndata:\n  port: 80\n  blob: " + strings.Repeat("x", 20_000) + "\n"
	fixed := strings.Replace(old, "80", `"80"`, 1)
	// The delay homes in on the moment of the save, however fast the machine is.
	delay, outcomes := 5*time.Millisecond, map[string]int{}
	for range 300 {
		if err := os.WriteFile(path, []byte(old), 0o600); err != nil {
			t.Fatal(err)
		}
		command := exec.Command(binary, "fix", path)
		if err := command.Start(); err != nil {
			t.Fatal(err)
		}
		time.Sleep(delay/2 + time.Duration(random.Int64N(int64(delay))))
		_, _ = command.Process.Kill(), command.Wait()
		got, _ := os.ReadFile(path)
		switch outcomes[string(got)]++; string(got) {
		case old:
			delay += delay / 8
		case fixed:
			delay = max(time.Microsecond, delay-delay/8)
		default:
			t.Fatalf("the file holds %d bytes of neither", len(got))
		}
	}
	if visible, _ := filepath.Glob(filepath.Join(folder, "[^.]*")); len(visible) != 1 || outcomes[old] == 0 || outcomes[fixed] == 0 {
		t.Errorf("%d old, %d new, and a kubelet would load %v", outcomes[old], outcomes[fixed], visible)
	}
}
