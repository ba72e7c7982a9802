package schema

import "github.com/yamend/yamend/model"

// strictFrom holds, by the name of its type, the first release that refuses a program's file for an unknown or
// repeated key. Earlier releases drop such a key without a word, as every release does in the files that are
// not listed here.
var strictFrom = map[string]model.Release{
	"apiserver.AdmissionConfiguration":         132,
	"apiserver.AuthenticationConfiguration":    125,
	"apiserver.AuthorizationConfiguration":     125,
	"apiserver.EgressSelectorConfiguration":    132,
	"apiserver.EncryptionConfiguration":        131,
	"apiserver.TracingConfiguration":           132,
	"kubelet.CredentialProviderConfig":         132,
	"kubescheduler.KubeSchedulerConfiguration": 125,
	"podsecurity.PodSecurityConfiguration":     125,
	"resourcequota.Configuration":              132,
	"webhookadmission.WebhookAdmission":        136,
}

// StrictFrom returns the first release whose program refuses unknown keys in a file of this type, or 0 for none.
func (t *Type) StrictFrom() model.Release { return strictFrom[t.Family()] }
