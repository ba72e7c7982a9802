//go:build unix

package cli

import (
	"fmt"
	"html"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/charmbracelet/x/ansi"
)

// palette holds the basic colours as a dark terminal shows them.
var palette = []string{"#1d1f21", "#f0686d", "#a3c97b", "#e8c070", "#81a2be", "#c49be0", "#6fc5d1", "#d5d8d6"}

// picture draws the terminal's screen as SVG, cell for cell.
func (t *terminal) picture() string {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	const cellWidth, cellHeight, margin = 9, 19, 12
	var svg strings.Builder
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-family="DejaVu Sans Mono,Menlo,Consolas,monospace" font-size="15">`+"\n",
		t.screen.Width()*cellWidth+2*margin, t.screen.Height()*cellHeight+2*margin)
	fmt.Fprintf(&svg, `<rect width="100%%" height="100%%" rx="8" fill="%s"/>`+"\n", palette[0])
	for y := range t.screen.Height() {
		for x := 0; x < t.screen.Width(); {
			start, style, text := x, t.screen.CellAt(x, y).Style, ""
			for ; x < t.screen.Width() && t.screen.CellAt(x, y).Style == style && (x == start || t.screen.CellAt(x, y).Content != " " && text != " "); x++ {
				text += t.screen.CellAt(x, y).Content
			}
			ink, look := palette[7], ""
			if basic, ok := style.Fg.(ansi.BasicColor); ok {
				ink = palette[basic%8]
			}
			codes := strings.FieldsFunc(style.String(), func(c rune) bool { return c < '0' || c > '9' })
			if slices.Contains(codes, "7") {
				fmt.Fprintf(&svg, `<rect x="%d" y="%d" width="%d" height="%d" fill="%s"/>`+"\n", margin+start*cellWidth, margin+y*cellHeight, (x-start)*cellWidth, cellHeight, ink)
				ink = palette[0]
			}
			if slices.Contains(codes, "1") {
				look = ` font-weight="bold"`
			} else if slices.Contains(codes, "2") {
				look = ` opacity=".55"`
			}
			if strings.TrimSpace(text) != "" {
				fmt.Fprintf(&svg, `<text x="%d" y="%d" fill="%s"%s>%s</text>`+"\n", margin+start*cellWidth, margin+y*cellHeight+14, ink, look, html.EscapeString(text))
			}
		}
	}
	return svg.String() + "</svg>\n"
}

func TestThePictureInTheReadmeIsCurrent(t *testing.T) {
	demo, _ := os.ReadFile("../../testdata/demo.yaml")
	term := newTerminal(t, map[string]string{"kubeadm.yaml": string(demo)}, binary, "kubeadm.yaml").start()
	term.expect("", "? help")
	term.expect("]]", "fix (safe): move `bindPort` one column left")
	const path = "../../docs/app.svg"
	stored, _ := os.ReadFile(path)
	// The end of the frame may still be on its way.
	for tries := 0; term.picture() != string(stored) && tries < 100; tries++ {
		time.Sleep(10 * time.Millisecond)
	}
	if *update {
		if err := os.WriteFile(path, []byte(term.picture()), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if term.picture() != string(stored) {
		t.Error("docs/app.svg is stale: run docs/regenerate")
	}
}
