package ui

import (
	"fmt"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"
)

// BenchmarkKeyPress handles a key and draws a frame. What the key starts in the background is not waited for.
func BenchmarkKeyPress(b *testing.B) {
	documents := func(count, lines int) string {
		var text strings.Builder
		for i := range count {
			fmt.Fprintf(&text, "---\napiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: settings-%d\ndata:\n  port: 80\n", i)
			for j := range lines {
				fmt.Fprintf(&text, "  key%d: value  # why\n", j)
			}
		}
		return text.String()
	}
	tree := map[string]string{}
	for i := range 20_000 {
		tree[fmt.Sprintf("team-%d/app-%d/settings.yaml", i/100, i)] = documents(1, 1)
	}
	for _, c := range []struct {
		name  string
		files map[string]string
		// before are the keys that bring up the pane.
		before []string
	}{
		{"10000 documents", map[string]string{"a.yaml": documents(10_000, 43)}, nil},
		{"30000 lines", map[string]string{"a.yaml": documents(1, 30_000)}, nil},
		{"typing in 30000 lines", map[string]string{"a.yaml": documents(1, 30_000)}, []string{"G", "+"}},
		{"20000 problems", tree, nil},
		{"20000 files", tree, []string{"tab", "tab"}},
	} {
		b.Run(c.name, func(b *testing.B) {
			d := drive(b, 200, 50, c.files)
			d.styles = newStyles(true, false)
			d.keys(c.before...)
			keys := []rune("jjj ]kGkg")
			for i := 0; b.Loop(); i++ {
				pressed := tea.KeyMsg{Type: tea.KeyRunes, Runes: keys[i%len(keys):][:1]}
				if _, isTyping := d.top().(typist); isTyping && i%2 == 1 {
					pressed = tea.KeyMsg{Type: tea.KeyBackspace}
				}
				d.Update(pressed)
				d.View()
			}
		})
	}
}
