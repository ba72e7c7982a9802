package model

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"
)

func TestFilesDecodeAndEncodeWithoutLoss(t *testing.T) {
	for raw, want := range map[string]string{
		"a: é\r\n":                         "a: é\r\n",
		"\xef\xbb\xbfa: 1\n":               "a: 1\n",
		"a: 1\rb: 2\r":                     "a: 1\nb: 2\n",
		"a: \xe9\n":                        "a: \xe9\n",
		"\xff\xfea\x00\x3d\xd8\x00\xde":    "a😀",
		"\xfe\xff\x00a\x00:":               "a:",
		"a\x00:\x00 \x001\x00\r\x00\n\x00": "a: 1\r\n",
	} {
		file, err := Decode("f", []byte(raw))
		if err != nil || file.Text != want || string(file.Bytes()) != raw {
			t.Errorf("%q gives %q and back %q, %v", raw, file.Text, file.Bytes(), err)
		}
	}
}

func TestWhatIsNoTextIsRefusedByName(t *testing.T) {
	for raw, want := range map[string]string{"\x7fELF\x02\x00\x00": "f: a binary file", "\xff\xfea\x00\x3d\xd8": "f: not valid UTF-16"} {
		if _, err := Decode("f", []byte(raw)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: %v", raw, err)
		}
	}
	path := filepath.Join(t.TempDir(), "huge.yaml")
	if err := errors.Join(os.WriteFile(path, nil, 0o600), os.Truncate(path, MaxFileSize+1)); err != nil {
		t.Fatal(err)
	}
	if _, err := Load(path); err == nil || !strings.Contains(err.Error(), "64 MiB") {
		t.Errorf("got %v", err)
	}
}

func TestApply(t *testing.T) {
	edit := func(start, end int, text string) Edit { return Edit{Span{start, end}, text} }
	edits := []Edit{edit(4, 6, ""), edit(1, 2, "X"), edit(1, 1, "1"), edit(1, 1, "2")}
	if got, err := Apply("abcdef", edits); got != "a12Xcd" || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
	for _, edits := range [][]Edit{{edit(0, 3, ""), edit(2, 4, "")}, {edit(5, 7, "")}} {
		if _, err := Apply("abcdef", edits); !errors.Is(err, ErrBadEdits) {
			t.Errorf("%v: %v", edits, err)
		}
	}
}

func TestParseTarget(t *testing.T) {
	for text, want := range map[string]string{
		"kubeadm": "kubeadm", "kubeadm@v1.34.2": "kubeadm 1.34", "terraform@1.5": "terraform 1.5", "helm@3.19": "helm 3",
		"kubectl@1.99": "kubectl 1.37 with a notice", "kubectl@1.20": "knows kubectl 1.25 to 1.37",
		"kustomize@4.9": "not supported",
		"oc":            "unknown consumer", "helm@x": "not a release",
	} {
		target, notice, err := ParseTarget(text)
		got := target.String()
		if err != nil {
			got = err.Error()
		} else if notice != "" {
			got += " with a notice"
		}
		if !strings.Contains(got, want) {
			t.Errorf("%s gives %q, want %q", text, got, want)
		}
	}
}

func TestBackupsArePrivateAndOnlyTheLastHundredStay(t *testing.T) {
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	started := time.Now()
	var last string
	for i := range backupsKept + 5 {
		last, _ = Backup(File{Path: "/etc/a.yaml", Text: strconv.Itoa(i)}, started)
	}
	if entries, _ := os.ReadDir(filepath.Dir(last)); len(entries) != backupsKept+5 {
		t.Errorf("one run pushed out its own copies: %d left", len(entries))
	}
	last, err := Backup(File{Path: strings.Repeat("n", 250), Text: "newest"}, time.Now())
	entries, _ := os.ReadDir(filepath.Dir(last))
	kept, _ := Load(last)
	info, _ := os.Stat(last)
	isPrivate := info != nil && (runtime.GOOS == "windows" || info.Mode() == 0o600)
	if err != nil || len(entries) != backupsKept || kept.Text != "newest" || !isPrivate {
		t.Errorf("%d copies, the last holds %q, %v", len(entries), kept.Text, err)
	}
}
