package describe

import (
	"maps"
	"path"
	"reflect"
	"sync"

	appsv1 "k8s.io/api/apps/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	policyv1 "k8s.io/api/policy/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	storagev1 "k8s.io/api/storage/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/yamend/yamend/fixer/internal/schema"
)

// documented is a type of k8s.io/api. It gives each field's description by its name, and its own under "".
type documented interface{ SwaggerDoc() map[string]string }

// descriptions holds those of the built-in types by their families, so every version has the present one's text.
// Each API group adds to the binary, and so only those are here that people write by hand.
var descriptions = sync.OnceValue(func() map[string]map[string]string {
	groups := runtime.NewSchemeBuilder(
		appsv1.AddToScheme,
		autoscalingv2.AddToScheme,
		batchv1.AddToScheme,
		corev1.AddToScheme,
		networkingv1.AddToScheme,
		policyv1.AddToScheme,
		rbacv1.AddToScheme,
		storagev1.AddToScheme,
	)
	scheme := runtime.NewScheme()
	_ = groups.AddToScheme(scheme) // that fails only for a kind which is there already
	all := library{}
	for _, kind := range scheme.AllKnownTypes() {
		all.add(kind)
	}
	return all
})

type library map[string]map[string]string

// add takes the descriptions of a type, and of every type below it. It returns the type's own.
func (l library) add(typ reflect.Type) map[string]string {
	for typ.Kind() == reflect.Pointer || typ.Kind() == reflect.Slice || typ.Kind() == reflect.Map {
		typ = typ.Elem()
	}
	own, isDocumented := reflect.Zero(typ).Interface().(documented)
	if !isDocumented {
		return nil
	}
	family := path.Base(path.Dir(typ.PkgPath())) + "." + typ.Name()
	if l[family] != nil {
		return l[family]
	}
	texts := map[string]string{}
	l[family] = texts
	for field := range typ.Fields() {
		below := l.add(field.Type)
		if field.Anonymous && field.Name != "ObjectMeta" {
			maps.Copy(texts, below) // its fields stand among the type's own
		}
	}
	maps.Copy(texts, own.SwaggerDoc())
	return texts
}

// descriptionOf returns what a field's makers say of it or, failing that, of its type.
func descriptionOf(owner *schema.Type, field *schema.Field) string {
	if family := owner.Family(); family != "" && descriptions()[family][field.Name] != "" {
		return descriptions()[family][field.Name]
	}
	return descriptionOfType(field.Type())
}

func descriptionOfType(typ *schema.Type) string {
	switch {
	case typ == nil:
		return ""
	case typ.OpenAPI != nil:
		return typ.OpenAPI.Description
	case typ.Family() == "":
		return ""
	}
	return descriptions()[typ.Family()][""]
}
