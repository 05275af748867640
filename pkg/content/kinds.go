package content

import "k8s.io/apimachinery/pkg/runtime/schema"

// Kinds that the hub and the members treat specially.
var (
	NamespaceKind = schema.GroupKind{Kind: "Namespace"}
	SecretKind    = schema.GroupKind{Kind: "Secret"}
	ConfigMapKind = schema.GroupKind{Kind: "ConfigMap"}
	ServiceKind   = schema.GroupKind{Kind: "Service"}
	ClaimKind     = schema.GroupKind{Kind: "PersistentVolumeClaim"}
	JobKind       = schema.GroupKind{Group: "batch", Kind: "Job"}
	CRDKind       = schema.GroupKind{Group: "apiextensions.k8s.io", Kind: "CustomResourceDefinition"}
)
