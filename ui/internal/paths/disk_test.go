package paths

import "testing"

func TestAWindowsPathComesBackFromItsName(t *testing.T) {
	for slashed, want := range map[string]string{
		"C:/work/a.yaml":        `C:\work\a.yaml`,
		"//server/share/a.yaml": `\\server\share\a.yaml`,
		"//?/C:/work/a.yaml":    `\\?\C:\work\a.yaml`,
	} {
		name := nameOf(slashed)
		if name[0] == '/' || windowsPath(name) != want {
			t.Errorf("%s has the name %s, which leads to %s", slashed, name, windowsPath(name))
		}
	}
}
