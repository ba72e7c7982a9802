package chart

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/Masterminds/semver/v3"

	"github.com/yamend/yamend/model"
)

// Metadata is what a Chart.yaml holds. A template sees these fields under .Chart.
type Metadata struct {
	Name         string            `json:"name,omitempty"`
	Home         string            `json:"home,omitempty"`
	Sources      []string          `json:"sources,omitempty"`
	Version      string            `json:"version,omitempty"`
	Description  string            `json:"description,omitempty"`
	Keywords     []string          `json:"keywords,omitempty"`
	Maintainers  []Maintainer      `json:"maintainers,omitempty"`
	Icon         string            `json:"icon,omitempty"`
	APIVersion   string            `json:"apiVersion,omitempty"`
	Condition    string            `json:"condition,omitempty"`
	Tags         string            `json:"tags,omitempty"`
	AppVersion   string            `json:"appVersion,omitempty"`
	Deprecated   bool              `json:"deprecated,omitempty"`
	Annotations  map[string]string `json:"annotations,omitempty"`
	KubeVersion  string            `json:"kubeVersion,omitempty"`
	Dependencies []Dependency      `json:"dependencies,omitempty"`
	Type         string            `json:"type,omitempty"`
}

// Maintainer is a person who looks after a chart.
type Maintainer struct {
	Name  string `json:"name,omitempty"`
	Email string `json:"email,omitempty"`
	URL   string `json:"url,omitempty"`
}

// Dependency is a subchart that a chart asks for.
type Dependency struct {
	Name         string   `json:"name"`
	Version      string   `json:"version,omitempty"`
	Repository   string   `json:"repository"`
	Condition    string   `json:"condition,omitempty"`
	Tags         []string `json:"tags,omitempty"`
	Enabled      bool     `json:"enabled,omitempty"`
	ImportValues []any    `json:"import-values,omitempty"`
	Alias        string   `json:"alias,omitempty"`
}

// Key returns the key under which the dependency has its values.
func (d Dependency) Key() string { return cmp.Or(d.Alias, d.Name) }

// validate makes Helm's own demands, in its words.
func (m *Metadata) validate() error {
	_, versionErr := semver.NewVersion(m.Version)
	switch {
	case m.Name == "":
		return errors.New("chart.metadata.name is required")
	case m.Version == "":
		return errors.New("chart.metadata.version is required")
	case versionErr != nil:
		return fmt.Errorf("chart.metadata.version %q is invalid", m.Version)
	case !slices.Contains([]string{"", "application", "library"}, m.Type):
		return errors.New("chart.metadata.type must be application or library")
	}
	return nil
}

// satisfies reports whether a version lies within a range such as "^1.2".
func satisfies(version, wanted string) bool {
	parsed, err := semver.NewVersion(version)
	if err != nil {
		return false
	}
	constraint, err := semver.NewConstraint(wanted)
	return err == nil && constraint.Check(parsed)
}

// subchartFor returns the subchart that a dependency names, or nil. One of the right version wins.
func (c *Chart) subchartFor(dependency Dependency) *Chart {
	var found *Chart
	for _, subchart := range c.Subcharts {
		if subchart.Metadata.Name != dependency.Name {
			continue
		}
		if found == nil || satisfies(subchart.Metadata.Version, dependency.Version) {
			found = subchart
		}
	}
	return found
}

// Allows reports whether the chart's `kubeVersion` allows the first patch of a release of Kubernetes, or a late one.
func (c *Chart) Allows(release model.Release) bool {
	wanted := c.Metadata.KubeVersion
	return wanted == "" || satisfies(release.String()+".0", wanted) || satisfies(release.String()+".99", wanted)
}

// NewestAllowed returns the last of some releases of Kubernetes that the chart's `kubeVersion` allows, or else the last.
func (c *Chart) NewestAllowed(releases []model.Release) model.Release {
	for _, release := range slices.Backward(releases) {
		if c.Allows(release) {
			return release
		}
	}
	return releases[len(releases)-1]
}
