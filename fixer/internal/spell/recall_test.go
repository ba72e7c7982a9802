package spell

import (
	"strings"
	"testing"
)

func TestRecalled(t *testing.T) {
	tests := []struct{ why, word, names, want string }{
		{"the first word is dropped", "pullPolicy", "restartPolicy imagePullPolicy", "imagePullPolicy"},
		{"the last word is dropped", "timeout", "periodSeconds timeoutSeconds", "timeoutSeconds"},
		{"a middle word is dropped", "storageName", "volumeName storageClassName", "storageClassName"},
		{"a long name is cut short", "required", "requiredDuringScheduling", "requiredDuringScheduling"},
		{"a word is replaced", "mountPoint", "subPath mountPath", "mountPath"},
		{"a word is added", "containerImage", "image imagePullPolicy", "image"},
		{"a word is contracted", "readOnlyRootFS", "readOnlyRootFilesystem", "readOnlyRootFilesystem"},
		{"a word is written out", "environment", "envFrom env", "env envFrom"},
		{"a word is misspelt", "pullPolcy", "imagePullPolicy", "imagePullPolicy"},
		{"a plural is lost", "pullSecret", "imagePullSecrets", "imagePullSecrets"},
		{"capitals make one word", "externalIP", "externalName externalIPs", "externalIPs externalName"},
		{"separators part words", "initial_delay", "initialDelaySeconds", "initialDelaySeconds"},
		{"the best comes first", "runAs", "runAsNonRoot runAsUser", "runAsUser runAsNonRoot"},
		{"the shorter wins a tie", "runAs", "runAsGroup runAsUser", "runAsUser runAsGroup"},
		{"a label is no field", "app.example/tier", "app", ""},
		{"only a vague word is shared", "clusterName", "generateName", ""},
		{"too little is shared", "fsGroup", "runAsGroup", ""},
		{"two words are added", "myOwnImage", "image", ""},
		{"nothing is written", "", "image", ""},
	}
	for _, test := range tests {
		got := strings.Join(Recalled(test.word, strings.Fields(test.names)), " ")
		if got != test.want {
			t.Errorf("%s: Recalled(%q) = %q, want %q", test.why, test.word, got, test.want)
		}
	}
}
