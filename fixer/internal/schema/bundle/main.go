// Command bundle writes the embedded facts about well-known custom resources: names, types, enums and bounds.
//
// Its argument is a folder that holds a git clone, which may be bare, of each source as OWNER/NAME.
package main

import (
	"errors"
	"fmt"
	"log"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/yamend/yamend/fixer/internal/openapi"
	"github.com/yamend/yamend/fixer/internal/schema"
	"github.com/yamend/yamend/fixer/internal/tree"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: go run ./bundle CLONES")
	}
	b := bundler{clones: os.Args[1], kinds: map[string]string{}, types: typeTable{}}
	if err := b.run(); err != nil {
		log.Fatal(err)
	}
}

type bundler struct {
	clones string
	// kinds holds the line of each version, by its group, its kind in lower case and its version.
	kinds map[string]string
	types typeTable
}

func (b *bundler) run() error {
	for _, operator := range operators {
		if err := b.addOperator(operator); err != nil {
			return err
		}
	}
	if err := errors.Join(b.addCatalogue(), b.addOpenShift()); err != nil {
		return err
	}
	for _, release := range oldReleases {
		if err := b.addOperator(release); err != nil {
			return err
		}
	}
	return errors.Join(write("data/bundled-kinds.txt", b.kinds), write("data/bundled-types.txt", b.types))
}

func write(name string, lines map[string]string) error {
	const readable = 0o644
	return os.WriteFile(name, []byte(strings.Join(slices.Sorted(maps.Values(lines)), "\n")+"\n"), readable)
}

func (b *bundler) git(from source, args ...string) (string, error) {
	clone := filepath.Join(b.clones, from.repository)
	out, err := exec.Command("git", append([]string{"-C", clone}, args...)...).Output()
	if err != nil {
		return "", fmt.Errorf("git %s in %s: %w", strings.Join(args, " "), clone, err)
	}
	return string(out), nil
}

func (b *bundler) read(from source, name string) (string, error) {
	return b.git(from, "show", from.commit+":"+name)
}

func (b *bundler) list(from source, folder string) ([]string, error) {
	names, err := b.git(from, "ls-tree", "-r", "--name-only", from.commit, folder)
	return strings.Fields(names), err
}

func keyOf(apiVersion, kind string) string { return apiVersion + " " + strings.ToLower(kind) }

func (b *bundler) add(kind *schema.Kind, keepsDemands bool) {
	group, version, _ := strings.Cut(kind.APIVersion, "/")
	id := b.types.addResource(kind.Type(), keepsDemands)
	words := []string{group, strings.ToLower(kind.Name), kind.Name, version, id, kind.Source}
	b.kinds[keyOf(kind.APIVersion, kind.Name)] = strings.Join(words, " ")
}

func (b *bundler) addOperator(operator source) error {
	names, err := b.list(operator, operator.folder)
	if err != nil {
		return err
	}
	for _, name := range names {
		if path.Ext(name) != ".yaml" {
			continue
		}
		text, err := b.read(operator, name)
		if err != nil {
			return err
		}
		parsed, err := tree.Parse(text)
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		for _, kind := range openapi.KindsOf(parsed.Root, operator.label) {
			if b.kinds[keyOf(kind.APIVersion, kind.Name)] == "" {
				b.add(kind, !operator.fillsIn)
			}
		}
	}
	return nil
}

func isTaken(group string) bool {
	return slices.ContainsFunc(groups, func(taken string) bool {
		return taken == group || strings.HasPrefix(taken, ".") && strings.HasSuffix(group, taken)
	})
}

func (b *bundler) addCatalogue() error {
	names, err := b.list(catalogue, ".")
	if err != nil {
		return err
	}
	spellings, err := b.spellings()
	if err != nil {
		return err
	}
	for _, name := range names {
		group := path.Dir(name)
		lower, version, _ := strings.Cut(strings.TrimSuffix(path.Base(name), ".json"), "_")
		apiVersion := group + "/" + version
		if !isTaken(group) || b.kinds[keyOf(apiVersion, lower)] != "" {
			continue
		}
		text, err := b.read(catalogue, name)
		if err != nil {
			return err
		}
		kindName := lower
		if spelt, isKnown := spellings[group+" "+lower]; isKnown {
			kindName = spelt
		}
		kind := openapi.KindOfFile(text, catalogue.label, apiVersion, kindName)
		if kind == nil {
			log.Printf("%s has no fields, and is left out", name)
			continue
		}
		b.add(kind, true)
	}
	return nil
}

// spellings returns the case of each kind's name, by its group and its name in lower case.
// The catalogue's index takes that from a description, and so it lacks some.
func (b *bundler) spellings() (map[string]string, error) {
	text, err := b.read(catalogue, "index.yaml")
	if err != nil {
		return nil, err
	}
	var index map[string][]struct{ Kind string }
	if err := yaml.Unmarshal([]byte(text), &index); err != nil {
		return nil, err
	}
	spellings := map[string]string{}
	for group, entries := range index {
		for _, entry := range entries {
			if entry.Kind != "" && entry.Kind[:1] == strings.ToUpper(entry.Kind[:1]) {
				spellings[group+" "+strings.ToLower(entry.Kind)] = entry.Kind
			}
		}
	}
	return spellings, nil
}

func (b *bundler) addOpenShift() error {
	for _, each := range openShiftKinds {
		name := fmt.Sprintf("%s/%s_%s_v1.json", openShiftFolder, strings.ToLower(each.kind), each.group)
		text, err := b.read(catalogue, name)
		if err != nil {
			return err
		}
		kind := openapi.KindOfFile(text, "OpenShift 4.15 in "+catalogue.label, each.group+"/v1", each.kind)
		if kind == nil {
			return fmt.Errorf("%s is no schema", name)
		}
		b.add(kind, false)
	}
	return nil
}
